#include "common/output_arguments.hpp"

namespace choque::cli {

Argument make_force_argument(io::OverwritePolicy& policy) {
    return {"--force", &policy.should_replace, "Replace an output file that exists"};
}

void validate_scene_output(const std::filesystem::path& path, const io::OverwritePolicy& policy) {
    if (io::get_export_format(path) == io::Format::grid) {
        throw Error(io::path_to_utf8(path) +
                        ": a grid cannot store moves; expected .json, .tmx or .tmj",
                    ErrorCode::unsupported);
    }
    io::validate_export_path(path, policy);
}

} // namespace choque::cli
