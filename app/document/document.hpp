#pragma once

#include "document/edited_scene.hpp"

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <unordered_set>
#include <variant>
#include <vector>

namespace choque::model {

/// The scene's properties other than tiles and bodies.
struct Settings {
    std::string title;                          ///< Short display title.
    std::string caption;                        ///< Instructions shown to the user.
    std::string game;                           ///< Name of the built-in game that runs the scene.
    std::string resolver;                       ///< Name of the resolver.
    double speed = 0;                           ///< Player speed in pixels per frame.
    std::optional<io::SceneQuery> query;        ///< The ray or cast query stored in the scene.
    std::optional<CharacterSettings> character; ///< The settings of the player's controller.

    bool operator==(const Settings&) const = default;
};

/// Is notified when an edit, an undo or a redo changes a document's bodies.
class DocumentObserver {
public:
    virtual ~DocumentObserver() = default;

    /// Called after Document::replace_scene.
    virtual void on_scene_replaced() {}
    /// Called after the body in `slot` was replaced, inserted or removed.
    virtual void on_slot_changed(Slot /*slot*/) {}
    /// Called after bodies were inserted at these ascending indices. Later indices have increased.
    virtual void on_bodies_inserted(std::span<const std::size_t> /*indices*/) {}
    /// Called after the bodies at these ascending indices were removed. Later indices have
    /// decreased.
    virtual void on_bodies_removed(std::span<const std::size_t> /*indices*/) {}
};

/// The scene being edited, with its undo history. An invalid edit throws Error and changes nothing.
/// Each edit is one undo step, except that all edits between begin_transaction and
/// commit_transaction form a single step.
class Document {
public:
    /// Returns the edited scene. The simulation does not modify it.
    [[nodiscard]] const EditedScene& get_scene() const { return scene_; }
    /// Returns the scene's settings.
    [[nodiscard]] Settings get_settings() const;
    /// Returns a counter that increases with every change to the scene.
    [[nodiscard]] std::uint64_t get_revision() const { return revision_; }
    /// Returns get_revision() as of the last replace_scene. No edit changes the level data.
    [[nodiscard]] std::uint64_t get_load_revision() const { return load_revision_; }
    /// Returns the path of the scene file; empty for a new, built-in or imported scene.
    [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }
    /// Returns whether there are unsaved edits. A change of resolver, speed or game is saved with
    /// the scene, but does not count.
    [[nodiscard]] bool is_modified() const;
    /// Returns whether the scene is a built-in one that has not been saved since.
    [[nodiscard]] bool is_built_in() const { return is_built_in_; }

    /// Replaces the scene and clears the undo history.
    void replace_scene(io::Scene scene, std::filesystem::path path = {});
    /// Records that the scene was saved to `path`.
    void mark_saved(std::filesystem::path path);
    /// Records that the scene is a built-in one.
    void mark_built_in() { is_built_in_ = true; }
    /// Marks the scene as unsaved, for example after crash recovery.
    void mark_modified();

    /// Appends `bodies` to the scene.
    void add_bodies(std::vector<io::SceneBody> bodies);
    /// Removes the bodies at these ascending indices.
    void remove_bodies(const std::vector<std::size_t>& indices);
    /// Replaces the body at `index`.
    void set_body(std::size_t index, io::SceneBody body);
    /// Replaces the tile map at `map_index`, or appends one if `map_index` equals the map count.
    void set_tiles(std::size_t map_index, TileMap tiles);
    /// Replaces all tile maps. `maps` must not be empty.
    void set_tile_maps(std::vector<TileMap> maps);
    /// Replaces the settings. A new speed also becomes the character's run speed.
    void set_settings(Settings settings);

    /// Opens an undo step labeled `name` in menus. Commits any open transaction first.
    void begin_transaction(std::string name);
    /// Calls begin_transaction unless a transaction named `name` is already open.
    void continue_transaction(std::string name);
    /// Commits the open transaction, if any. One that changed nothing adds no undo step.
    void commit_transaction();
    /// Reverts and discards the open transaction, if any.
    void rollback_transaction();

    /// Returns the name of the step that undo() would revert; empty if there is none.
    [[nodiscard]] std::string get_undo_name() const;
    /// Returns the name of the step that redo() would reapply; empty if there is none.
    [[nodiscard]] std::string get_redo_name() const;
    /// Reverts the last undo step, if any.
    void undo();
    /// Reapplies the last reverted step, if any.
    void redo();

    /// Registers `observer` for all later changes. It must remain valid while the document is in
    /// use.
    void add_observer(DocumentObserver& observer) { observers_.push_back(&observer); }

private:
    // An edit stores the value that is not currently in the scene. Applying it swaps the two
    // values, so each edit is its own inverse.
    struct BodyEdit {
        std::size_t index = 0;
        io::SceneBody body;
    };
    struct BodyListEdit {
        std::vector<Slot> slots; // Ascending. Either all of their bodies are removed, or none is.
    };
    using TilesEdit = std::vector<TileMap>;
    using Edit = std::variant<BodyEdit, BodyListEdit, TilesEdit, Settings>;
    struct UndoStep {
        std::string name;
        std::vector<Edit> edits;
        std::uint64_t content_id =
            0; // A step that changes only view settings keeps the previous one.
    };

    void execute_edit(const char* name, Edit edit);
    [[nodiscard]] bool coalesce_edit(const Edit& edit);
    [[nodiscard]] bool is_no_op(const Edit& edit) const;
    [[nodiscard]] bool changes_only_view_settings(const UndoStep& undo_step) const;
    void revert_step(UndoStep& undo_step);
    void apply_edit(Edit& edit);
    void swap_with_scene(BodyEdit& edit);
    void swap_with_scene(BodyListEdit& edit);
    void swap_with_scene(TilesEdit& edit);
    void swap_with_scene(Settings& edit);
    [[nodiscard]] std::uint64_t get_content_id() const;

    EditedScene scene_;
    std::filesystem::path path_;
    std::vector<UndoStep> undo_stack_;
    std::vector<UndoStep> redo_stack_;
    UndoStep transaction_;
    bool is_in_transaction_ = false;
    std::unordered_set<std::size_t> recorded_keys_; // Keys of the items whose original state the
                                                    // open transaction already stores.
    std::uint64_t revision_ = 0;
    std::uint64_t load_revision_ = 0;
    std::uint64_t saved_content_id_ = 0;
    bool is_built_in_ = false;
    std::vector<DocumentObserver*> observers_;
};

} // namespace choque::model
