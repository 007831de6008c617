// OBJ through tinyobjloader, and STL.
#include "scene/mesh_file.hpp"

#include <fast_float/fast_float.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <sstream>
#include <utility>

#include "scene/encoding.hpp"
#include "scene/files.hpp"
#include "scene/mesh_builder.hpp"
#include "scene/scene_tuning.hpp"
#include "scene/wording.hpp"
#include "tuning.hpp"

namespace pawl::scene {
namespace {

/// In the file's own unit.
constexpr double max_coordinate = 1e8;
constexpr std::string_view blanks = " \t\n";

/// Empty at the end of the text.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

Line line_at(std::string_view text, std::size_t offset) {
  return static_cast<Line>(std::ranges::count(text.substr(0, offset), '\n') + 1);
}

Fixed coordinate_of(double number) {
  if (!std::isfinite(number) || std::abs(number) > max_coordinate) {
    throw InputError(std::isfinite(number) ? "a coordinate is beyond 100000000" : "a coordinate is nan or infinite");
  }
  return Fixed::from_raw(std::llround(std::ldexp(number, Fixed::fraction_bits)));
}

/// Correctly rounded, whatever the machine or the locale; libc++ 19 has no std::from_chars for this.
/// Exporters that follow their locale write a comma.
Vector3 take_vertex(std::string_view& text) {
  Vector3 vertex;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = take_word(text);
    std::string digits(word.substr(word.starts_with('+') ? 1 : 0));
    std::ranges::replace(digits, ',', '.');
    double number = 0;
    const auto [end, error] = fast_float::from_chars(digits.data(), digits.data() + digits.size(), number);
    const bool is_tiny = error == std::errc::result_out_of_range && lower_case(digits).find("e-") != std::string::npos;
    if ((error != std::errc{} && !is_tiny) || end != digits.data() + digits.size()) {
      throw InputError("a vertex needs three numbers" + (word.empty() ? "" : ", not " + in_quotes(word)));
    }
    vertex[axis] = coordinate_of(number);
  }
  return vertex;
}

/// Blanks what tinyobjloader does not know: comments after a statement, and a backslash that joins two lines.
std::string plain_statements(std::string text) {
  bool in_comment = false;
  for (std::size_t place = 0, start = 0; place < text.size(); ++place) {
    // Within a word it is no comment: Windows writes nan as "1.#IND".
    const bool starts_word = place == 0 || blanks.find(text[place - 1]) != std::string_view::npos;
    in_comment = in_comment ? text[place] != '\n' : text[place] == '#' && starts_word;
    if (in_comment) {
      text[place] = ' ';
    } else if (text[place] == '\\' && text[place + 1] == '\n') {
      text[place] = text[place + 1] = ' ';
    } else if (text[place] == '\n') {
      start = place;
    } else if (place - start > limits::mesh_line_bytes) {
      throw Mistake(line_at(text, place), "the line is longer than 1 MiB");
    }
  }
  return std::move(text) + '\n';
}

/// tinyobjloader finds the statements and takes faces apart. It reads a bad number as 0 and rounds a good one in a way
/// of its own, so coordinates come from the statement's text.
class ObjReader {
 public:
  ObjReader(const std::string& text, MeshBuilder& builder)
      : text_(text), stream_(plain_statements(text)), builder_(builder) {}

  void read() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* reader, auto... /*coordinates*/) { static_cast<ObjReader*>(reader)->add_vertex(); };
    callbacks.index_cb = [](void* reader, tinyobj::index_t* indices, int count) {
      static_cast<ObjReader*>(reader)->add_face({indices, static_cast<std::size_t>(count)});
    };
    try {
      tinyobj::LoadObjWithCallback(stream_, callbacks, this);
      for (const auto& [start, corners] : waiting_) {
        start_ = start;
        check_corners(corners);
        builder_.add_face(corners);
      }
    } catch (const InputError& error) {
      throw Mistake(line_at(text_, start_), error.what());
    }
  }

 private:
  /// The one that was just read, without its keyword.
  std::string_view statement() {
    const std::string_view so_far = stream_.view().substr(0, static_cast<std::size_t>(stream_.tellg()) - 1);
    start_ = so_far.rfind('\n') + 1;
    std::string_view rest = so_far.substr(start_);
    take_word(rest);
    return rest;
  }

  void add_vertex() {
    std::string_view numbers = statement();
    builder_.add_vertex(take_vertex(numbers));
  }

  void add_face(std::span<const tinyobj::index_t> indices) {
    std::string_view words = statement();
    std::vector<std::uint32_t> corners;
    for (const tinyobj::index_t& index : indices) {
      const std::string_view word = take_word(words);
      const std::string_view number = word.substr(0, word.find('/'));
      const std::int64_t given = index.vertex_index;
      const std::int64_t corner = given < 0 ? builder_.vertex_count() + given : given - 1;
      constexpr std::size_t most_digits = 9;
      if (corner < 0 || number.size() > most_digits || number.find_first_not_of("0123456789", 1) != std::string::npos) {
        throw InputError("the face names " + in_quotes(word) + ", which is no vertex; they count from 1, and " +
                         std::to_string(builder_.vertex_count()) + " come before it");
      }
      corners.push_back(static_cast<std::uint32_t>(corner));
    }
    if (std::ranges::max(corners) < builder_.vertex_count()) {
      builder_.add_face(corners);
    } else if (waiting_.size() < limits::triangles) {
      waiting_.emplace_back(start_, std::move(corners));
    } else {
      check_corners(corners);
    }
  }

  void check_corners(std::span<const std::uint32_t> corners) const {
    if (const std::uint32_t last = std::ranges::max(corners); last >= builder_.vertex_count()) {
      throw InputError("the face names vertex " + std::to_string(last + 1) + ", and there are " +
                       std::to_string(builder_.vertex_count()));
    }
  }

  const std::string& text_;
  std::istringstream stream_;
  MeshBuilder& builder_;
  /// Of the statement at hand.
  std::size_t start_ = 0;
  /// Faces that came before their vertices, with their starts.
  std::vector<std::pair<std::size_t, std::vector<std::uint32_t>>> waiting_;
};

/// Normals are ignored: the order of the vertices says the same, and more reliably.
void read_text_stl(const std::string& text, MeshBuilder& builder) {
  std::string_view rest = text;
  std::uint32_t corners = 0;
  bool in_solid = false;
  const char* at = text.data();
  try {
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
      at = word.data();
      const std::string keyword = lower_case(word);
      if (keyword == "solid" || keyword == "endsolid") {
        in_solid = keyword == "solid";
        take_line(rest);
      } else if (keyword == "vertex") {
        builder.add_vertex(take_vertex(rest));
        ++corners;
      } else if (keyword == "endloop" || (corners != 0 && keyword.ends_with("facet"))) {
        builder.close_face(std::exchange(corners, 0));
      }
    }
    if (in_solid || corners != 0) {
      throw InputError("the file is cut short: it ends before 'endsolid'");
    }
  } catch (const InputError& error) {
    throw Mistake(line_at(text, static_cast<std::size_t>(at - text.data())), error.what());
  }
}

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_triangle_bytes = 50;

std::uint32_t little_endian(std::string_view bytes, std::size_t offset) {
  std::uint32_t value = 0;
  for (std::size_t byte = 4; byte-- > 0;) {
    value = value << 8 | static_cast<unsigned char>(bytes[offset + byte]);
  }
  return value;
}

void read_binary_stl(std::string_view bytes, MeshBuilder& builder) {
  if (bytes.size() < stl_header_bytes) {
    throw InputError("the file is cut short: it ends within the header of a binary STL");
  }
  const std::size_t held = (bytes.size() - stl_header_bytes) / stl_triangle_bytes;
  const std::size_t stated = little_endian(bytes, stl_header_bytes - 4);
  if (stated > held) {
    throw InputError("the file is cut short, or is not STL: it promises " + std::to_string(stated) +
                     " triangles and holds " + std::to_string(held));
  }
  // An exporter that writes as it goes may leave the count at 0.
  const std::size_t count = stated == 0 ? held : stated;
  for (std::size_t triangle = 0; triangle < count; ++triangle) {
    // A normal comes first, and two spare bytes last.
    std::size_t offset = stl_header_bytes + triangle * stl_triangle_bytes + 3 * sizeof(float);
    try {
      for (int corner = 0; corner < 3; ++corner) {
        Vector3 vertex;
        for (int axis = 0; axis < 3; ++axis, offset += sizeof(float)) {
          vertex[axis] = coordinate_of(std::bit_cast<float>(little_endian(bytes, offset)));
        }
        builder.add_vertex(vertex);
      }
      builder.close_face(3);
    } catch (const InputError& error) {
      throw InputError("triangle " + std::to_string(triangle + 1) + ": " + error.what());
    }
  }
}

/// The word "solid" proves nothing, since many binary files begin with it. But they all have a zero byte in their
/// count.
bool is_binary_stl(std::string_view bytes) {
  const std::string_view header = bytes.substr(0, stl_header_bytes);
  if (header.size() == stl_header_bytes &&
      bytes.size() == stl_header_bytes + std::uint64_t{stl_triangle_bytes} * little_endian(header, header.size() - 4)) {
    return true;
  }
  const bool is_utf16 = header.starts_with("\xff\xfe") || header.starts_with("\xfe\xff");
  return !is_utf16 && bytes.find('\0') != std::string_view::npos;
}

}  // namespace

MeshFile read_mesh_file(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension != ".obj" && extension != ".stl") {
    throw InputError(name_of(path) + ": a mesh must be an .obj or .stl file");
  }
  const std::string bytes = read_file(path, "mesh", limits::mesh_file_bytes);
  try {
    MeshBuilder builder;
    if (extension == ".obj") {
      const std::string text = decode_text(bytes, "it cannot be an OBJ mesh");
      ObjReader(text, builder).read();
    } else if (is_binary_stl(bytes)) {
      read_binary_stl(bytes, builder);
    } else {
      read_text_stl(decode_text(bytes, "it cannot be a text STL mesh"), builder);
    }
    if (builder.vertex_count() == 0) {
      throw InputError(bytes.empty() ? "the file is empty" : "the file has no vertices, so it is empty or not a mesh");
    }
    return builder.finish();
  } catch (const Mistake& mistake) {
    throw InputError(name_of(path) + ':' + std::to_string(mistake.line()) + ": " + mistake.what());
  } catch (const InputError& error) {
    throw InputError(name_of(path) + ": " + error.what());
  }
}

}  // namespace pawl::scene
