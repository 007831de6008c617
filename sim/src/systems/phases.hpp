// What each system gives the world: its parts of a step, and an empty one of itself to load into.
#pragma once

#include <memory>
#include <span>

namespace pawl {

class System;
class Team;
class World;
struct Participant;

// Before the bodies move.
void move_platforms(World& world);
void drive_mechanisms(World& world);
void steer_characters(World& world);

/// Adds to the gains of the awake bodies, which do not hold gravity yet. It may be called again within a step.
void apply_water(const World& world, std::span<Participant> bodies, Team& team);
bool holds_water(const World& world);

// After the bodies have moved, and the tick has been counted.
void settle_characters(World& world);
void report_crushing(World& world);
void use_teleporters(World& world);
void use_jump_pads(World& world);
void move_particles(World& world);
void fly_projectiles(World& world);
void break_bodies(World& world);
void update_water(World& world);
void fire_triggers(World& world);

std::unique_ptr<System> make_projectiles();
std::unique_ptr<System> make_particles();
std::unique_ptr<System> make_mechanisms();
std::unique_ptr<System> make_water();
std::unique_ptr<System> make_platforms();
std::unique_ptr<System> make_lights();
std::unique_ptr<System> make_triggers();
std::unique_ptr<System> make_teleporters();
std::unique_ptr<System> make_jump_pads();
std::unique_ptr<System> make_characters();
std::unique_ptr<System> make_breaking();
std::unique_ptr<System> make_senses();

}  // namespace pawl
