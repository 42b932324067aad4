#include "movement/triggers.hpp"

#include <choque/world.hpp>

namespace choque {

void World::query_triggers(BodyId body, std::vector<Target>& targets) const {
    const MoveOptions options;
    const detail::SweepContext context(
        *data_, data_->bodies.get_checked_index(body, "query_triggers"), options);
    detail::find_overlapped_triggers(context, targets);
}

} // namespace choque
