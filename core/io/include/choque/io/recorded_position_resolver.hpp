#pragma once

#include <choque/resolver.hpp>

namespace choque::io {

/// Substitute for an unavailable resolver: ends the move at a recorded position.
class RecordedPositionResolver : public Resolver {
public:
    /// `position` is in pixels.
    explicit RecordedPositionResolver(Vec2 position) : position_(position) {}

    [[nodiscard]] std::string_view name() const override { return "custom, as recorded"; }
    void resolve(const MoveRequest& /*request*/, MoveResult& result) const override {
        result.position = position_;
    }

private:
    Vec2 position_;
};

} // namespace choque::io
