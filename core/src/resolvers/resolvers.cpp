#include "movement/exact_move.hpp"

#include <choque/resolver.hpp>
#include <choque/world.hpp>

namespace choque::resolvers {
namespace {

class ExactResolver final : public Resolver {
public:
    [[nodiscard]] std::string_view name() const override { return "exact"; }

    void resolve(const MoveRequest& request, MoveResult& result) const override {
        const detail::WorldData& data = detail::get_world_data(request.world);
        const std::uint32_t index = data.bodies.get_checked_index(request.body, "resolve");
        const detail::FixedShapeView shape = data.bodies.get_shape(index);
        const detail::Point from = detail::to_checked_point(request.from, "resolve: request.from");
        detail::validate_displacement(request.by, "resolve");
        detail::SweepContext context(data, index, request.options);
        result.path.clear();
        detail::MoveState move_state(context, shape.translate_by(from - shape.get_position()),
                                     detail::to_subpixels(request.by), result);
        detail::execute_exact_move(move_state);
        result.position = result.path.back();
    }
};

} // namespace

const Resolver& exact() {
    static const ExactResolver resolver;
    return resolver;
}

std::span<const Resolver* const> get_all() {
    static const std::array<const Resolver*, 5> builtin_resolvers{&none(), &overlap(), &predict(),
                                                                  &snap(), &exact()};
    return builtin_resolvers;
}

const Resolver* find_by_name(std::string_view name) {
    for (const Resolver* resolver : get_all()) {
        if (resolver->name() == name) {
            return resolver;
        }
    }
    return nullptr;
}

} // namespace choque::resolvers
