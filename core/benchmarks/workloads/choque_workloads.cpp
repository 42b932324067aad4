#include "workloads/choque_workloads.hpp"

#include "peers/queries.hpp"

#include <choque/choque.hpp>

namespace choque::bench {
namespace {

TileMap make_tile_map(const TileGrid& grid) {
    TileMap tiles({TileGrid::tile_size, TileGrid::tile_size});
    for (int row = 0; row < TileGrid::side_tile_count; ++row) {
        for (int column = 0; column < TileGrid::side_tile_count; ++column) {
            tiles.set({column, row}, grid.is_solid(column, row) ? solid_tile : empty_tile);
        }
    }
    return tiles;
}

std::vector<BodyId> add_boxes(World& world, const std::vector<Box>& boxes) {
    std::vector<BodyId> bodies;
    bodies.reserve(boxes.size());
    for (const Box& box : boxes) {
        bodies.push_back(world.add(box));
    }
    return bodies;
}

class ChoquePairs final : public Implementation {
public:
    explicit ChoquePairs(const PairsScene& scene) : scene_(scene) {
        const std::vector<BodyId> bodies = add_boxes(world_, scene.layout.boxes);
        for (const std::uint32_t box_index : scene.mover_indices) {
            moving_bodies_.push_back(bodies[box_index]);
        }
    }

    void run_step(std::size_t frame) override {
        const std::vector<Vec2>& positions = scene_.frames[frame].positions;
        if (scene_.replaces_boxes) {
            replace_bodies(positions);
        } else {
            world_.set_positions(moving_bodies_, positions);
        }
        world_.overlapping_pairs(pairs_);
    }
    [[nodiscard]] OutputValues get_output() const override {
        ResultChecksum checksum;
        for (const BodyPair& pair : pairs_) {
            checksum.add_pair(pair.a.index, pair.b.index);
        }
        return checksum.get_output();
    }

private:
    void replace_bodies(const std::vector<Vec2>& positions) {
        for (std::size_t mover_index = 0; mover_index < moving_bodies_.size(); ++mover_index) {
            const Box& box = scene_.layout.boxes[scene_.mover_indices[mover_index]];
            world_.remove(moving_bodies_[mover_index]);
            moving_bodies_[mover_index] =
                world_.add(Box{positions[mover_index].x, positions[mover_index].y, box.w, box.h});
        }
    }

    const PairsScene& scene_;
    World world_;
    std::vector<BodyId> moving_bodies_;
    std::vector<BodyPair> pairs_;
};

class ChoqueRegionQueries final : public Implementation {
public:
    explicit ChoqueRegionQueries(const RegionScene& scene)
        : scene_(scene), bodies_(add_boxes(world_, scene.layout.boxes)) {}

    void run_step(std::size_t /*index*/) override {
        checksum_ = {};
        for (std::size_t query_index = 0; query_index < scene_.operation_count; ++query_index) {
            if (!scene_.moves.empty()) {
                world_.set_position(bodies_[scene_.moves[query_index].box_index],
                                    scene_.moves[query_index].position);
            }
            world_.query(scene_.regions[query_index], query_results_);
            for (const Target& target : query_results_) {
                checksum_.add_value(target.body.index);
            }
        }
    }
    [[nodiscard]] OutputValues get_output() const override { return checksum_.get_output(); }

private:
    const RegionScene& scene_;
    World world_;
    std::vector<BodyId> bodies_;
    std::vector<Target> query_results_;
    ResultChecksum checksum_;
};

class ChoqueCasts final : public Implementation {
public:
    explicit ChoqueCasts(const CastScene& scene)
        : scene_(scene), fractions_(scene.operation_count) {
        if (scene.tile_grid) {
            world_.set_tiles(make_tile_map(*scene.tile_grid));
        } else {
            add_boxes(world_, scene.boxes);
        }
        if (scene.uses_moves) {
            moving_body_ = world_.add(Circle{0, 0, scene.radius}, {.response = Response::touch});
        }
    }

    void run_step(std::size_t /*index*/) override {
        if (scene_.uses_moves) {
            run_casts([this](const CastScene::Cast& cast) {
                world_.set_position(moving_body_, cast.origin);
                return dot(world_.move(moving_body_, cast.displacement).position - cast.origin,
                           cast.displacement) /
                       dot(cast.displacement, cast.displacement);
            });
        } else if (scene_.radius == 0) {
            run_casts([this](const CastScene::Cast& cast) {
                return get_hit_fraction(world_.ray(cast.origin, cast.displacement));
            });
        } else {
            run_casts([this](const CastScene::Cast& cast) {
                return get_hit_fraction(world_.cast(
                    Circle{cast.origin.x, cast.origin.y, scene_.radius}, cast.displacement));
            });
        }
    }
    [[nodiscard]] OutputValues get_output() const override {
        return compute_distances(scene_, fractions_);
    }

private:
    static double get_hit_fraction(const std::optional<Hit>& hit) {
        return hit ? hit->fraction : 1;
    }

    /// Each cast type is instantiated as a separate loop, as in the peers.
    template <class CastFunction>
    void run_casts(CastFunction compute_fraction) {
        for (std::size_t index = 0; index < scene_.operation_count; ++index) {
            fractions_[index] = compute_fraction(scene_.casts[index]);
        }
    }

    const CastScene& scene_;
    World world_;
    BodyId moving_body_;
    OutputValues fractions_;
};

class ChoqueMoves final : public Implementation {
public:
    explicit ChoqueMoves(const MoveScene& scene)
        : scene_(scene), world_(make_tile_map(scene.tile_grid)) {
        // Bodies that ignore each other are on a layer that their mask excludes.
        const bool has_body_collisions = scene.body_type == MoveScene::BodyType::colliding_boxes;
        const BodyOptions options =
            has_body_collisions ? BodyOptions{} : BodyOptions{.layers = 2, .mask = 1};
        for (const Vec2 position : scene.start_positions) {
            const Box box{position.x, position.y, MoveScene::box_size.x, MoveScene::box_size.y};
            bodies_.push_back(
                scene.body_type == MoveScene::BodyType::circles
                    ? world_.add(Circle{position.x, position.y, MoveScene::radius}, options)
                    : world_.add(box, options));
        }
    }

    void run_step(std::size_t frame) override {
        const std::vector<Vec2>& displacements = scene_.frame_displacements[frame];
        for (std::size_t body_index = 0; body_index < bodies_.size(); ++body_index) {
            world_.move(bodies_[body_index], displacements[body_index]);
        }
    }
    [[nodiscard]] OutputValues get_output() const override {
        OutputValues positions;
        for (const BodyId body : bodies_) {
            positions.insert(positions.end(), {world_.position(body).x, world_.position(body).y});
        }
        return positions;
    }

private:
    const MoveScene& scene_;
    World world_;
    std::vector<BodyId> bodies_;
};

} // namespace

ImplementationFactory make_choque_factory(const PairsScene& scene) {
    return make_factory<ChoquePairs>("Choque", "", scene);
}
ImplementationFactory make_choque_factory(const RegionScene& scene) {
    return make_factory<ChoqueRegionQueries>("Choque", "", scene);
}
ImplementationFactory make_choque_factory(const CastScene& scene) {
    return make_factory<ChoqueCasts>("Choque", "", scene);
}
ImplementationFactory make_choque_factory(const MoveScene& scene) {
    return make_factory<ChoqueMoves>("Choque", "", scene);
}

} // namespace choque::bench
