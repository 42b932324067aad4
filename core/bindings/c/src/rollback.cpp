#include "handles.hpp"

using namespace choque::c_api;

struct choque_snapshot : choque::Snapshot {};

choque_error choque_snapshot_create(choque_snapshot** snapshot) {
    return call_guarded(__func__, [&] {
        choque_snapshot*& output = dereference(snapshot, "snapshot");
        output = new choque_snapshot;
    });
}

void choque_snapshot_destroy(choque_snapshot* snapshot) { delete snapshot; }

choque_error choque_world_take_snapshot(const choque_world* world, choque_snapshot* snapshot) {
    return call_guarded(__func__,
                        [&] { get_world(world).snapshot(dereference(snapshot, "snapshot")); });
}

choque_error choque_world_restore_snapshot(choque_world* world, const choque_snapshot* snapshot) {
    return call_guarded(
        __func__, [&] { get_mutable_world(world).restore(dereference(snapshot, "snapshot")); });
}

choque_error choque_world_compute_hash(const choque_world* world, uint64_t* hash) {
    return call_guarded(__func__, [&] { dereference(hash, "hash") = get_world(world).hash(); });
}
