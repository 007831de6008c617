#include <algorithm>
#include <utility>

#include "mechanisms/drawing.hpp"
#include "mechanisms/machine.hpp"
#include "mechanisms/mechanisms_tuning.hpp"
#include "systems/phases.hpp"
#include "systems/system.hpp"
#include "text/wording.hpp"

namespace pawl {
namespace {

using mechanisms::Machine;

struct SavedMachine {
  mechanisms::Blueprint blueprint{};
  mechanisms::MachineState state{};
  std::string failure{};

  void fields(Fields& field) {
    blueprint.fields(field);
    state.fields(field);
    field("failure", failure);
  }
};

struct SavedMachines {
  std::vector<SavedMachine> machines{};

  void fields(Fields& field) { field("machines", machines); }
};

class MechanismSystem final : public SystemOf<MechanismSystem, SystemKind::mechanisms> {
 public:
  std::vector<Machine> machines;

  [[nodiscard]] std::uint64_t hash() const override {
    std::uint64_t hash = 0;
    for (const Machine& machine : machines) {
      hash = hash_words({hash, machine.design->hash, hash_fields(machine.state)});
    }
    return hash;
  }

  void save(Columns& columns, const std::string& prefix) const override {
    SavedMachines saved;
    saved.machines.reserve(machines.size());
    for (const Machine& machine : machines) {
      saved.machines.push_back({machine.design->blueprint, machine.state, machine.failure});
    }
    write_columns(columns, prefix, detail::FieldList(saved));
  }

  void load(const Columns& columns, const std::string& prefix, const World& world) override {
    constexpr std::size_t longest_failure = 32 * limits::mechanism_file_bytes;
    SavedMachines saved;
    read_columns(columns, prefix, detail::FieldList(saved));
    if (saved.machines.size() > limits::mechanisms) {
      refuse_snapshot("it has too many mechanisms");
    }
    const std::uint32_t tick_rate = world.definition().tick_rate;
    machines.reserve(saved.machines.size());
    for (SavedMachine& each : saved.machines) {
      machines.push_back({load_design(std::move(each.blueprint), tick_rate), std::move(each.state),
                          printable(each.failure, longest_failure)});
      check_loaded(machines.back(), tick_rate);
    }
  }

  void present(const World& /*world*/, Frame& frame) const override {
    for (std::size_t number = 0; number < machines.size(); ++number) {
      mechanisms::present(*machines[number].design, machines[number].state.progress, number, frame);
    }
  }

  void mark(const World& /*world*/, std::vector<Marker>& markers) const override {
    for (const Machine& machine : machines) {
      mark_anchors(machine, markers);
    }
  }
};

std::span<const Machine> machines_of(const World& world) {
  const auto* system = systems_of(world).find<MechanismSystem>();
  return system == nullptr ? std::span<const Machine>() : system->machines;
}

void check_unshared(const MechanismDef& definition, const World& world) {
  for (const Machine& other : machines_of(world)) {
    const mechanisms::Blueprint& blueprint = other.design->blueprint;
    if (!definition.name.empty() && definition.name == blueprint.name) {
      throw DefinitionError("name", in_quotes(definition.name) + " is already a mechanism's");
    }
    for (const DrivenBody& drive : definition.mount ? definition.mount->drives : std::span<const DrivenBody>()) {
      if (std::ranges::count(blueprint.links, drive.body, &mechanisms::Blueprint::Link::body) != 0) {
        throw DefinitionError("drives",
                              "names " + in_quotes(world.name(drive.body)) + ", which another mechanism drives");
      }
    }
  }
}

/// Snapshots go to other people, and must be the same wherever the script was kept.
std::shared_ptr<const mechanisms::Design> without_folder(mechanisms::Design design) {
  std::string& file = design.blueprint.origin.file;
  file.erase(0, file.find_last_of("/\\") + 1);
  return std::make_shared<const mechanisms::Design>(std::move(design));
}

}  // namespace

void add_mechanism(World& world, const MechanismDef& definition) {
  const std::size_t number = machines_of(world).size();
  if (number == limits::mechanisms) {
    throw InputError("a world may have at most " + std::to_string(limits::mechanisms) + " mechanisms");
  }
  check_unshared(definition, world);
  Machine machine = start_machine(mechanisms::make_design(definition, world, number), world);
  machine.design = without_folder(*machine.design);
  systems_of(world).use<MechanismSystem>().machines.push_back(std::move(machine));
}

std::optional<std::string> mechanism_failure(const World& world) {
  const std::span<const Machine> machines = machines_of(world);
  const auto found = std::ranges::find_if(machines, [](const Machine& each) { return each.state.stopped; });
  return found == machines.end() ? std::nullopt : std::optional(found->failure);
}

void drive_mechanisms(World& world) {
  if (auto* system = systems_of(world).find<MechanismSystem>()) {
    for (Machine& machine : system->machines) {
      run_machine(machine, world);
    }
  }
}

std::unique_ptr<System> make_mechanisms() { return std::make_unique<MechanismSystem>(); }

}  // namespace pawl
