#pragma once

#include <array>
#include <memory>
#include <vector>

namespace choque::detail {

/// A persistent array of pages. A copy shares every page and takes constant time; writing a page
/// copies only the nodes on the path to it.
template <class Page>
class PageTree {
    using Pointer = std::shared_ptr<void>; ///< To a Page at height 0, and to a Node above.

public:
    static constexpr int height = 5;
    static constexpr int bits_per_level = 4;
    static constexpr std::size_t max_page_count = std::size_t{1} << (height * bits_per_level);

    /// Unused nodes and pages, so that a ring of snapshots allocates nothing.
    struct Pool {
        std::vector<Pointer> nodes; ///< Their children are null.
        std::vector<Pointer> pages;
        std::size_t max_size = 0; ///< Of each list.
    };

    /// The page must have been written.
    [[nodiscard]] const Page& get_page(std::size_t page_index) const {
        const void* pointer = root_.get();
        for (int level = height - 1; level >= 0; --level) {
            pointer = (*static_cast<const Node*>(pointer))[get_digit(page_index, level)].get();
        }
        return *static_cast<const Page*>(pointer);
    }

    /// Returns a page that no other tree shares. Its content is unspecified.
    Page& replace_page(std::size_t page_index, Pool& pool) {
        Pointer* pointer = &root_;
        for (int level = height - 1; level >= 0; --level) {
            if (pointer->use_count() != 1) {
                Pointer copy = take_or_create<Node>(pool.nodes);
                if (*pointer) {
                    get_node(copy) = get_node(*pointer);
                }
                *pointer = std::move(copy);
            }
            pointer = &get_node(*pointer)[get_digit(page_index, level)];
        }
        if (pointer->use_count() != 1) {
            *pointer = take_or_create<Page>(pool.pages);
        }
        return *static_cast<Page*>(pointer->get());
    }

    /// Shares the pages of `other`, and moves what no tree uses any more to `pool`.
    void assign(const PageTree& other, Pool& pool) {
        if (root_ != other.root_) {
            release_subtree(root_, height, pool);
            root_ = other.root_;
        }
    }

    /// Calls `visitor(page_index)` for each page of this tree that `other` does not share.
    template <class Visitor>
    void for_each_unshared_page(const PageTree& other, Visitor visitor) const {
        if (root_ && root_ != other.root_) {
            compare_nodes(root_, other.root_.get(), height, 0, visitor);
        }
    }

private:
    using Node = std::array<Pointer, std::size_t{1} << bits_per_level>;

    static std::size_t get_digit(std::size_t page_index, int level) {
        return (page_index >> (level * bits_per_level)) % std::tuple_size_v<Node>;
    }
    static Node& get_node(const Pointer& pointer) { return *static_cast<Node*>(pointer.get()); }

    template <class Value>
    static Pointer take_or_create(std::vector<Pointer>& unused_values) {
        if (unused_values.empty()) {
            return std::make_shared<Value>();
        }
        Pointer value = std::move(unused_values.back());
        unused_values.pop_back();
        return value;
    }

    static void release_subtree(Pointer& pointer, int node_height, Pool& pool) {
        std::vector<Pointer>& unused_values = node_height == 0 ? pool.pages : pool.nodes;
        if (pointer.use_count() == 1 && unused_values.size() < pool.max_size) {
            if (node_height != 0) {
                for (Pointer& child : get_node(pointer)) {
                    if (child) {
                        release_subtree(child, node_height - 1, pool);
                    }
                }
            }
            unused_values.push_back(std::move(pointer));
        }
        pointer = nullptr;
    }

    template <class Visitor>
    static void compare_nodes(const Pointer& node, const void* other_node, int node_height,
                              std::size_t prefix, Visitor& visitor) {
        if (node_height == 0) {
            visitor(prefix);
            return;
        }
        for (std::size_t digit = 0; digit < std::tuple_size_v<Node>; ++digit) {
            const Pointer& child = get_node(node)[digit];
            const void* const other_child =
                other_node == nullptr ? nullptr
                                      : (*static_cast<const Node*>(other_node))[digit].get();
            if (child && child.get() != other_child) {
                compare_nodes(child, other_child, node_height - 1, prefix << bits_per_level | digit,
                              visitor);
            }
        }
    }

    Pointer root_;
};

} // namespace choque::detail
