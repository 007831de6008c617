#include "scene/mechanism_file.hpp"

#include <utility>

#include "mechanisms/mechanisms_tuning.hpp"
#include "scene/accents.hpp"
#include "scene/encoding.hpp"
#include "scene/files.hpp"
#include "scene/picture_file.hpp"
#include "scene/wording.hpp"

namespace pawl::scene {

MechanismDef script_in_file(std::string_view bytes, const std::filesystem::path& path,
                            std::vector<std::string>& warnings) {
  try {
    return script_within(composed(decode_text(bytes, "a mechanism is a script")), path, 1, warnings);
  } catch (const Mistake& mistake) {
    throw MechanismError(name_of(path), mistake.line(), mistake.what());
  }
}

MechanismDef script_within(std::string text, const std::filesystem::path& path, std::uint32_t first_line,
                           std::vector<std::string>& warnings) {
  auto find_picture = [path, &warnings, pixels_left = limits::mechanism_pixels](const std::string& name,
                                                                                std::uint32_t line) mutable {
    try {
      Picture picture = read_picture(find_file(path.parent_path(), name), limits::mechanism_picture_side, pixels_left);
      pixels_left -= std::size_t{picture.width} * picture.height;
      return picture;
    } catch (const InputError& error) {
      warnings.push_back(name_of(path) + ':' + std::to_string(line) + ": warning: " + error.what() +
                         "; a bar is drawn instead");
      return Picture{};
    }
  };
  return {.script = std::move(text), .file = name_of(path), .first_line = first_line, .find_picture = find_picture};
}

}  // namespace pawl::scene
