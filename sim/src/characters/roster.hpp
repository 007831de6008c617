// All the characters of a world.
#pragma once

#include <memory>
#include <vector>

#include "characters/stride.hpp"
#include "state/shared_table.hpp"
#include "systems/system.hpp"

namespace pawl::walking {

class Roster final : public SystemOf<Roster, SystemKind::characters> {
 public:
  /// Null if that body is no character. The id must be of a body that exists. Valid until the next `set`.
  [[nodiscard]] const Character* find(BodyId body) const;
  void set(const Character& character);
  [[nodiscard]] std::vector<BodyId> living(const World& world) const;

  [[nodiscard]] std::uint64_t hash() const override;
  void save(Columns& columns, const std::string& prefix) const override;
  void load(const Columns& columns, const std::string& prefix, const World& world) override;
  void present(const World& world, Frame& frame) const override;

  std::vector<LandingEvent> landings;
  /// In order of body. It is empty between steps.
  std::vector<Stride> strides;

 private:
  struct Entry {
    std::shared_ptr<const Character> character{};
    /// It follows from the build. Viewers know a shape again by its shared list.
    Compound figure{};

    [[nodiscard]] std::uint64_t hash() const { return character ? hash_fields(*character) : 0; }
  };

  /// By body index. The entry of a body that is gone stays until another character has its index.
  SharedTable<Entry> entries_;
};

}  // namespace pawl::walking
