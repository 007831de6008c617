#include "mechanisms/design.hpp"

#include <algorithm>
#include <utility>

#include "mechanisms/drawing.hpp"
#include "mechanisms/mechanisms_tuning.hpp"
#include "mechanisms/unknowns.hpp"
#include "numbers/algebra.hpp"
#include "pawl/sim/world.hpp"
#include "state/columns.hpp"
#include "state/hashing.hpp"
#include "text/wording.hpp"
#include "tuning.hpp"

namespace pawl::mechanisms {
namespace {

constexpr std::size_t pixel_bytes = 4;

Program compile_script(const Blueprint& blueprint, std::uint32_t tick_rate) {
  try {
    return compile(blueprint.script, tick_rate);
  } catch (const Mistake& mistake) {
    throw MechanismError(blueprint.origin.file, blueprint.origin.line_of(mistake.place().line), mistake.what());
  }
}

void check_placing(const Blueprint& blueprint) {
  if (blueprint.name.size() > limits::mechanism_name_bytes) {
    throw DefinitionError("name", "must take at most " + std::to_string(limits::mechanism_name_bytes) + " bytes");
  }
  const Vector3& position = blueprint.pose.position;
  if (blueprint.mounted && std::max({abs(position.x), abs(position.y), abs(position.z)}) > limits::position) {
    throw DefinitionError("position", "must be within " + std::to_string(round(limits::position)) + " m on each axis");
  }
  if (blueprint.mounted &&
      (blueprint.scale < limits::mechanism_least_scale || blueprint.scale > limits::mechanism_most_scale)) {
    throw DefinitionError("scale", "must be from 0.000001 to 1000 metres for each unit");
  }
}

void check_images(const Blueprint& blueprint) {
  std::uint64_t pixels = 0;
  for (const auto& [name, picture] : blueprint.images) {
    const std::uint64_t own = std::uint64_t{picture.width} * picture.height;
    pixels += own;
    if (std::max(picture.width, picture.height) > limits::mechanism_picture_side || pixels > limits::mechanism_pixels ||
        picture.pixels.size() != own * pixel_bytes) {
      throw DefinitionError("find_picture", "gave too many or too few pixels for " + in_quotes(name));
    }
  }
}

void link_bodies(Design& design, std::span<const DrivenBody> drives, const World& world) {
  if (drives.size() > limits::mechanism_drives) {
    throw DefinitionError("drives", "may name at most " + std::to_string(limits::mechanism_drives) + " bodies");
  }
  std::vector<Blueprint::Link>& links = design.blueprint.links;
  const std::vector<Thing>& things = design.program.things;
  for (const DrivenBody& drive : drives) {
    const Thing* thing = find_thing(things, drive.thing);
    if (thing == nullptr || !thing->mover) {
      throw DefinitionError("drives", "names " + in_quotes(drive.thing) + ", which is no thing that the script places" +
                                          (thing == nullptr ? suggest_thing(things, drive.thing) : ""));
    }
    if (world.type(drive.body) != BodyType::kinematic) {
      throw DefinitionError("drives", "names " + in_quotes(world.name(drive.body)) + ", which is not kinematic");
    }
    if (std::ranges::count(links, drive.body, &Blueprint::Link::body) != 0) {
      throw DefinitionError("drives", "names " + in_quotes(world.name(drive.body)) + " twice");
    }
    links.push_back({static_cast<std::uint32_t>(thing - things.data()), drive.body});
  }
}

std::shared_ptr<const Design> finish(Design design) {
  const Blueprint& own = design.blueprint;
  const Blueprint hashed{.name = own.name,
                         .mounted = own.mounted,
                         .pose = own.mounted ? own.pose : Pose{},
                         .scale = own.mounted ? own.scale : 1,
                         .links = own.links};
  design.hash = hash_words({hash_of(design.program), hash_fields(hashed)});
  draw_figures(design);
  return std::make_shared<const Design>(std::move(design));
}

}  // namespace

// A column takes eight bytes of memory for each value, so a value is a whole pixel.
void Blueprint::Image::fields(Fields& field) {
  field("name", name);
  field("width", picture.width);
  field("height", picture.height);
  std::vector<std::uint32_t> words(picture.pixels.size() / pixel_bytes);
  for (std::size_t byte = 0; byte < words.size() * pixel_bytes; ++byte) {
    words[byte / pixel_bytes] |= std::uint32_t{picture.pixels[byte]} << 8 * (byte % pixel_bytes);
  }
  field("pixels", words);
  if (picture.pixels.empty() && !words.empty()) {
    Bytes bytes(words.size() * pixel_bytes);
    for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
      bytes[byte] = static_cast<std::uint8_t>(words[byte / pixel_bytes] >> 8 * (byte % pixel_bytes));
    }
    picture.pixels = std::move(bytes);
  }
}

void Blueprint::Link::fields(Fields& field) {
  field("thing", thing);
  field("body", body);
}

void Blueprint::fields(Fields& field) {
  field("name", name);
  field("script", script);
  field("file", origin.file);
  field("first_line", origin.first_line);
  field("mounted", mounted);
  field("pose", pose);
  field("scale", scale);
  field("region_min", region.min);
  field("region_max", region.max);
  field("pictures", images);
  field("drives", links);
}

const Picture* Blueprint::picture_of(const Thing& thing) const {
  const auto found = std::ranges::find(images, thing.picture, &Image::name);
  return found == images.end() || found->picture.pixels.empty() ? nullptr : &found->picture;
}

Vector3 Design::to_world(const Triple& vector) const {
  return pawl::rotate(blueprint.pose.rotation, to_vector(vector * Precise(blueprint.scale)));
}

Pose Design::pose_of(const Placement& placement) const {
  return {blueprint.pose.position + to_world(placement.position),
          blueprint.pose.rotation * to_quaternion(placement.rotation)};
}

std::shared_ptr<const Design> make_design(const MechanismDef& definition, const World& world, std::size_t number) {
  Design design{
      .blueprint = {.name = definition.name,
                    .script = definition.script,
                    .origin = {printable(definition.file, limits::mechanism_file_bytes), definition.first_line},
                    .mounted = definition.mount.has_value()}};
  Blueprint& blueprint = design.blueprint;
  design.program = compile_script(blueprint, world.definition().tick_rate);
  for (const Thing& thing : design.program.things) {
    if (definition.find_picture && !thing.picture.empty() &&
        std::ranges::count(blueprint.images, thing.picture, &Blueprint::Image::name) == 0) {
      blueprint.images.push_back(
          {thing.picture, definition.find_picture(thing.picture, blueprint.origin.line_of(thing.line))});
    }
  }
  check_images(blueprint);
  if (const std::optional<MechanismMount>& mount = definition.mount) {
    blueprint.pose = {mount->position, pawl::normalized(mount->rotation)};
    blueprint.scale = mount->scale.value_or(design.program.unit.value_or(1).to_fixed());
    link_bodies(design, mount->drives, world);
  } else {
    lay_out_diagram(design, number);
  }
  check_placing(blueprint);
  return finish(std::move(design));
}

std::shared_ptr<const Design> load_design(Blueprint blueprint, std::uint32_t tick_rate) {
  Design design{.blueprint = std::move(blueprint)};
  Blueprint& own = design.blueprint;
  own.origin.file = printable(own.origin.file, 2 * limits::mechanism_file_bytes);
  try {
    check_placing(own);
    check_images(own);
    design.program = compile_script(own, tick_rate);
  } catch (const InputError& error) {
    refuse_snapshot(std::string("in a mechanism, ") + error.what());
  }
  const auto is_placed = [&](const Blueprint::Link& link) {
    return link.thing < design.program.things.size() && design.program.things[link.thing].mover;
  };
  if (!is_unit(own.pose.rotation) || own.scale <= 0 || own.images.size() > design.program.things.size() ||
      own.links.size() > limits::mechanism_drives || !std::ranges::all_of(own.links, is_placed)) {
    refuse_snapshot("a mechanism's mount, pictures or drives do not suit its script");
  }
  return finish(std::move(design));
}

}  // namespace pawl::mechanisms
