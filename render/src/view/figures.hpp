// What cameras and passes need to know of a shape, worked out once for each distinct one.
#pragma once

#include <map>
#include <memory>
#include <span>

#include "view/surface.hpp"

namespace pawl::render {

struct Piece;

struct Figure {
  Shape shape{};
  /// Its bounding box, in its own frame.
  glm::vec3 centre{0};
  glm::vec3 half_size{0};
  /// Only for a shape with flat faces, other than a box. Equal shapes share it.
  std::shared_ptr<const Surface> surface{};
  /// Only for a compound.
  std::shared_ptr<const std::vector<Piece>> pieces{};
};

struct Piece {
  Figure figure;
  glm::vec3 position;
  glm::quat rotation;
};

/// An item with a sound shape. It points into its frame.
struct Prop {
  const Item* item;
  Figure figure;
  glm::quat rotation;
  /// Of its bounding box, in the world.
  Vector3 centre;

  [[nodiscard]] float radius() const { return length(figure.half_size); }
  /// From its centre to its lowest or highest point, at most.
  [[nodiscard]] float half_height() const;
};

using Props = std::span<const Prop>;

/// Null if there is none.
const Prop* find_prop(Props props, ItemId id);

/// The share of `path`, from 0 to 1, that can be travelled from `start` before meeting scenery other than glass.
/// A box or round shape is ignored if the start lies inside it.
float clear_share(Props props, const Vector3& start, glm::vec3 path);
/// The same for one item of any kind.
float clear_share(const Prop& prop, const Vector3& start, glm::vec3 path);
/// Whether no scenery but glass lies between the eye and a point at this offset from it. A diagram hides nothing.
bool in_sight(Props props, const Viewpoint& view, glm::vec3 offset);

/// overview(), for a caller that keeps its figures.
Camera overview_of(const Frame& frame, Props props, PictureSize size);

class Figures {
 public:
  /// Leaves out unsound shapes, and forgets the shapes that this frame does not hold.
  std::vector<Prop> props_of(const Frame& frame);

 private:
  /// A shape's kind, the addresses of its lists, and its other members.
  using Identity = std::array<std::uint64_t, 4>;

  struct Entry {
    /// Keeps the addresses from being used again.
    Shape shape;
    std::optional<Figure> figure;
    bool seen = true;
  };

  struct Shared {
    Shape shape;
    std::weak_ptr<const Surface> surface;
  };

  std::optional<Figure> figure_of(const Shape& shape);
  std::optional<Figure> make_flat(const Shape& shape);
  std::optional<Figure> make_compound(const Compound& compound);

  std::map<Identity, Entry> entries_;
  /// By a hash of the content, for equal lists at other addresses.
  std::multimap<std::size_t, Shared> surfaces_;
};

}  // namespace pawl::render
