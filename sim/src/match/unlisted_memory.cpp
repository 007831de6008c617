#include "match/unlisted_memory.hpp"

#include <algorithm>
#include <set>

namespace pawl {
namespace {

constexpr std::size_t most_suspects = 6;
constexpr std::size_t most_bytes_shown = 8;

class MemoryMapper final : public Fields {
 public:
  GameMemory records;

  MemoryMapper(const void* game, std::size_t bytes) {
    levels_.push_back({.name = "game", .path = "game", .column = "game"});
    locate(game, bytes, true);
  }

 private:
  /// A field that has been entered, and the record whose list is running in it, if any.
  struct Level {
    std::string name{};
    std::string path{};
    std::string column{};
    /// Of the field; a record elsewhere, or of another size, is an element.
    std::uintptr_t start = 0;
    std::size_t bytes = 0;
    std::size_t elements = 0;
    std::optional<std::size_t> record{};
    std::uintptr_t record_start = 0;
  };

  void enter(std::string_view name) override {
    const Level& outer = levels_.back();
    const std::string tail = "." + std::string(name);
    levels_.push_back(
        {std::string(name), (outer.record ? records[*outer.record].path : outer.path) + tail, outer.column + tail});
  }

  void leave() override { levels_.pop_back(); }

  void locate(const void* start, std::size_t bytes, bool is_record) override {
    Level& level = levels_.back();
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    if (is_record) {
      const bool is_element = levels_.size() > 1 && (address != level.start || bytes != level.bytes);
      const auto* first = static_cast<const std::uint8_t*>(start);
      level.record = records.size();
      level.record_start = address;
      records.push_back({level.path + (is_element ? "[" + std::to_string(level.elements++) + "]" : ""), level.column,
                         Bytes(first, first + bytes)});
      return;
    }
    level.start = address;
    level.bytes = bytes;
    // A list may name a local variable, which lies in no record.
    const Level& outer = levels_[levels_.size() - 2];
    if (outer.record && address - outer.record_start < records[*outer.record].bytes.size()) {
      records[*outer.record].listed.push_back({address - outer.record_start, bytes, level.name});
    }
  }

  std::uint64_t number(Type /*type*/, std::uint64_t value) override { return value; }
  std::size_t length(std::size_t size, std::size_t /*element_bytes*/) override { return size; }

  std::vector<Level> levels_;
};

/// One record, as it is in each game.
struct Witnesses {
  std::vector<ByteView> sound{};
  std::vector<ByteView> unsound{};

  [[nodiscard]] bool tell_apart(std::size_t offset) const {
    const auto agree = [&](const std::vector<ByteView>& side) {
      return std::ranges::all_of(side, [&](ByteView bytes) { return bytes[offset] == side[0][offset]; });
    };
    return agree(sound) && agree(unsound) && sound[0][offset] != unsound[0][offset];
  }

  /// Each game's containers have addresses of their own, so only one that has become empty can be told.
  [[nodiscard]] bool lose_a_pointer(std::size_t offset) const {
    const auto is_null = [&](ByteView bytes) {
      return std::ranges::count(bytes.subspan(offset, sizeof(void*)), 0) == sizeof(void*);
    };
    return std::ranges::none_of(sound, is_null) && std::ranges::all_of(unsound, is_null) &&
           !std::ranges::equal(sound[0].subspan(offset, sizeof(void*)), sound[1].subspan(offset, sizeof(void*)));
  }
};

std::string hex_of(ByteView bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned byte : bytes.first(std::min(bytes.size(), most_bytes_shown))) {
    text += {' ', digits[byte / 16], digits[byte % 16]};
  }
  return bytes.size() > most_bytes_shown ? text + " ..." : text;
}

/// What is lost between two listed fields, if anything.
std::optional<std::string> loss_within(const Witnesses& witnesses, std::size_t begin, std::size_t end) {
  std::vector<std::size_t> differing;
  for (std::size_t offset = begin; offset < end; ++offset) {
    if (differing.empty() && offset % sizeof(void*) == 0 && offset + sizeof(void*) <= end &&
        witnesses.lose_a_pointer(offset)) {
      return "a container or pointer at offset " + std::to_string(offset) + " has become empty";
    }
    if (witnesses.tell_apart(offset)) {
      differing.push_back(offset);
    }
  }
  if (differing.empty()) {
    return std::nullopt;
  }
  const std::size_t size = differing.back() + 1 - differing.front();
  return "at offset " + std::to_string(differing.front()) + "," +
         hex_of(witnesses.sound[0].subspan(differing.front(), size)) + " has become" +
         hex_of(witnesses.unsound[0].subspan(differing.front(), size));
}

std::string neighbours(const std::string& before, const std::string& after) {
  if (before.empty()) {
    return after.empty() ? "" : " before '" + after + "'";
  }
  return after.empty() ? " after '" + before + "'" : " between '" + before + "' and '" + after + "'";
}

bool has_layout_of(const GameMemory& memory, const GameMemory& model) {
  return std::ranges::equal(memory, model, [](const RecordMemory& a, const RecordMemory& b) {
    return a.path == b.path && a.bytes.size() == b.bytes.size();
  });
}

}  // namespace

GameMemory memory_of(const Game& game, std::size_t game_bytes) {
  MemoryMapper mapper(dynamic_cast<const void*>(&game), game_bytes);
  const detail::FieldList list(game);
  list(mapper);
  return std::move(mapper.records);
}

std::vector<std::string> unlisted_differences(std::span<const GameMemory> sound, std::span<const GameMemory> unsound) {
  const GameMemory& model = sound.front();
  const auto fits = [&](const GameMemory& memory) { return has_layout_of(memory, model); };
  if (!std::ranges::all_of(sound, fits) || !std::ranges::all_of(unsound, fits)) {
    return {};
  }
  std::vector<std::string> suspects;
  std::set<std::pair<std::string, std::size_t>> named;
  for (std::size_t place = 0; place < model.size(); ++place) {
    const RecordMemory& record = model[place];
    const auto bytes_in = [&](const GameMemory& memory) { return ByteView(memory[place].bytes); };
    Witnesses witnesses;
    std::ranges::transform(sound, std::back_inserter(witnesses.sound), bytes_in);
    std::ranges::transform(unsound, std::back_inserter(witnesses.unsound), bytes_in);
    std::vector<RecordMemory::Listed> listed = record.listed;
    std::ranges::sort(listed, {}, [](const auto& field) { return std::tie(field.offset, field.name); });
    listed.push_back({.offset = record.bytes.size()});
    RecordMemory::Listed before;
    for (const RecordMemory::Listed& after : listed) {
      const std::optional<std::string> loss = loss_within(witnesses, before.offset + before.size, after.offset);
      if (loss && suspects.size() < most_suspects && named.emplace(record.column, after.offset).second) {
        suspects.push_back("a member of " + record.path + neighbours(before.name, after.name) + " (" + *loss + ")");
      }
      before = after;
    }
  }
  return suspects;
}

}  // namespace pawl
