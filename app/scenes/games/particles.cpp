#include "scenes/games/common.hpp"
#include "scenes/games/games.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace choque::scenes {
namespace {

constexpr double initial_particle_count = 3'000;
constexpr double min_particle_count = 100;
constexpr double max_particle_count = 200'000;
// The fraction of the arena that the particles cover. Their size decreases as their count
// increases, so the density is constant.
constexpr double coverage_fraction = 0.07;
constexpr Layers particle_layer = 1U << 31U;

// Particles pass through each other and bounce off the level. Each casts its shape along its path
// once, and then moves without collision tests for the number of frames that the cast found
// unobstructed.
class ParticlesGame : public simulation::Cloneable<ParticlesGame> {
public:
    explicit ParticlesGame(simulation::SceneInstance& scene_instance) {
        copy_level(scene_instance);
        create_particles(scene_instance.get_world(),
                         static_cast<std::size_t>(initial_particle_count));
    }

    void run_tick(simulation::SceneInstance& scene_instance,
                  const simulation::Input& input) override {
        if (scene_instance.has_pending_moves(input)) {
            scene_instance.run_scripts();
            scene_instance.move_players(input);
            on_edited(scene_instance);
        }
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            if (collision_free_frames_[i] > 0 || cast_particle_path(i)) {
                positions_[i] = positions_[i] + velocities_[i];
                --collision_free_frames_[i];
            }
        }
        scene_instance.get_world().set_positions(bodies_, positions_);
    }

    void on_edited(simulation::SceneInstance& scene_instance) override {
        copy_level(scene_instance);
        std::fill(collision_free_frames_.begin(), collision_free_frames_.end(), 0);
    }

    [[nodiscard]] std::vector<simulation::GameOption> get_options() const override {
        return {{.label = "Particles",
                 .value = static_cast<double>(bodies_.size()),
                 .min = min_particle_count,
                 .max = max_particle_count}};
    }

    void set_option(simulation::SceneInstance& scene_instance, std::size_t /*index*/,
                    double value) override {
        create_particles(
            scene_instance.get_world(),
            static_cast<std::size_t>(std::clamp(value, min_particle_count, max_particle_count)));
    }

    [[nodiscard]] bool is_recordable() const override { return false; }

private:
    double generate_random_fraction() {
        return static_cast<double>(random_engine_() % 65'536) / 65'536;
    }

    [[nodiscard]] Shape make_particle_shape(std::size_t i, Vec2 position) const {
        if (i % 2 == 0) {
            return Box{position.x, position.y, particle_size_, particle_size_};
        }
        return Circle{position.x, position.y, particle_size_ * 0.6};
    }

    // Copies the world without the particles into level_, so that casts test few bodies.
    void copy_level(const simulation::SceneInstance& scene_instance) {
        const World& world = scene_instance.get_world();
        level_ = World();
        for (std::size_t map_index = 0; map_index < world.tile_maps().size(); ++map_index) {
            level_.set_tiles(world.tiles(map_index), map_index);
        }
        for (const simulation::Entity& entity : scene_instance.get_entity_table().get_entities()) {
            if (world.contains(entity.id)) {
                level_.add(world.shape(entity.id), world.options(entity.id));
            }
        }
        arena_ = compute_arena_bounds(world).value_or(Box{0, 0, 1024, 768});
    }

    void create_particles(World& world, std::size_t particle_count) {
        // Remove in reverse order, so that the body indices are reused in ascending order.
        for (; !bodies_.empty(); bodies_.pop_back()) {
            world.remove(bodies_.back());
        }
        const double area = arena_.w * arena_.h * coverage_fraction;
        particle_size_ =
            std::clamp(std::sqrt(area / static_cast<double>(particle_count)), 0.25, 64.0);
        positions_.resize(particle_count);
        velocities_.resize(particle_count);
        collision_free_frames_.assign(particle_count, 0);
        for (std::size_t i = 0; i < particle_count; ++i) {
            // Spawn from top to bottom, so that particles adjacent in memory start close together
            // in the world.
            spawn_particle(i, static_cast<double>(i) / static_cast<double>(particle_count));
            bodies_.push_back(world.add(make_particle_shape(i, positions_[i]),
                                        {.layers = particle_layer, .mask = particle_layer}));
        }
    }

    // Moves particle `i` to an unobstructed position. The first attempt is at `height_fraction` of
    // the arena's height.
    void spawn_particle(std::size_t i, double height_fraction) {
        for (int attempt = 0; attempt < 16;
             ++attempt, height_fraction = generate_random_fraction()) {
            positions_[i] = {round_to_subpixel(arena_.x + arena_.w * generate_random_fraction()),
                             round_to_subpixel(arena_.y + arena_.h * height_fraction)};
            level_.query(make_particle_shape(i, positions_[i]), query_results_);
            if (query_results_.empty()) {
                break;
            }
        }
        const double max_speed = 0.3 + particle_size_ / 6;
        set_velocity(i,
                     Vec2{generate_random_fraction() * 2 - 1, generate_random_fraction() * 2 - 1} *
                         max_speed);
    }

    // Rounds to subpixels, so that the accumulated position stays on the line that was cast.
    void set_velocity(std::size_t i, Vec2 velocity) {
        velocities_[i] = {round_to_subpixel(velocity.x), round_to_subpixel(velocity.y)};
    }

    // Computes the number of collision-free frames. If it is 0, bounces the particle and returns
    // false.
    bool cast_particle_path(std::size_t i) {
        // Randomize the lookahead, so that the casts are distributed over many frames.
        const double lookahead_frames = 60 + static_cast<double>(random_engine_() % 120);
        const std::optional<Hit> hit =
            level_.cast(make_particle_shape(i, positions_[i]), velocities_[i] * lookahead_frames);
        if ((hit && hit->normal == Vec2{}) || !contains(arena_, positions_[i])) {
            spawn_particle(i, generate_random_fraction());
            return false;
        }
        collision_free_frames_[i] = static_cast<int>(lookahead_frames * (hit ? hit->fraction : 1));
        if (hit && collision_free_frames_[i] == 0) {
            positions_[i] = hit->position;
            set_velocity(i, reflect(velocities_[i], hit->normal));
        }
        return collision_free_frames_[i] > 0;
    }

    World level_;
    Box arena_;
    double particle_size_ = 1;
    std::minstd_rand random_engine_;
    std::vector<Target> query_results_;
    std::vector<BodyId> bodies_;
    std::vector<Vec2> positions_;
    std::vector<Vec2> velocities_;
    std::vector<int> collision_free_frames_;
};

} // namespace

std::unique_ptr<simulation::Game> make_particles_game(simulation::SceneInstance& scene_instance) {
    return std::make_unique<ParticlesGame>(scene_instance);
}

} // namespace choque::scenes
