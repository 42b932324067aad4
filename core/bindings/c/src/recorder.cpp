#include "handles.hpp"

#include <choque/io/file.hpp>
#include <choque/io/recorder.hpp>

using namespace choque;
using namespace choque::c_api;

struct choque_recorder : io::Recorder {
    using Recorder::Recorder;
};

choque_recorder_options choque_get_default_recorder_options() {
    const io::RecorderOptions options;
    return {.max_byte_count = options.most_bytes, .backup_count = options.backup_count};
}

choque_error choque_recorder_create(choque_world* world, const char* path,
                                    const choque_recorder_options* options,
                                    choque_recorder** recorder) {
    return call_guarded(__func__, [&] {
        choque_recorder*& output = dereference(recorder, "recorder");
        const choque_recorder_options source =
            options != nullptr ? *options : choque_get_default_recorder_options();
        output = new choque_recorder(
            get_mutable_world(world),
            io::RecorderOptions{.file = io::utf8_to_path(path != nullptr ? path : ""),
                                .most_bytes = source.max_byte_count,
                                .backup_count = source.backup_count});
    });
}

void choque_recorder_destroy(choque_recorder* recorder) { delete recorder; }

choque_error choque_recorder_set_name(choque_recorder* recorder, choque_body_id body,
                                      const char* name) {
    return call_guarded(__func__, [&] {
        dereference(recorder, "recorder").name(decode_body_id(body), check_string(name, "name"));
    });
}

choque_error choque_recorder_end_frame(choque_recorder* recorder) {
    return call_guarded(__func__, [&] { dereference(recorder, "recorder").end_frame(); });
}

choque_error choque_recorder_save(const choque_recorder* recorder, const char* path) {
    return call_guarded(__func__, [&] {
        dereference(recorder, "recorder").save(io::utf8_to_path(check_string(path, "path")));
    });
}
