#include "pawl/sim/mechanism.hpp"
#include "pawl/sim/world.hpp"
#include "sim/samples/samples.hpp"

namespace pawl::testing {

/// A ram that shoves a crate, and a linkage that starts singular, passes dead points and leaves its plane.
World mechanisms_sample() {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{20, 2, 20}}, .position = {0, -1, 0}});
  world.add({.position = {3, 0.5_fx, 0}});
  const BodyId ram = world.add({.type = BodyType::kinematic, .position = {1.5_fx, 0.6_fx, 0}});
  add_mechanism(world, {.script = "unit cm;  Crank : .bar P = [0,0] Q = [-50,0];  Rod : .bar P = [0,0] Q = [2 m, 0];"
                                  "Ram : .bar P = [0,0];  Crank.P = [0,0];  Crank.angle = 150 * .t;"
                                  "Rod.P = Crank.Q;  Rod.Q = [x, 0];  x > 0;  Ram.P = Rod.Q;",
                        .mount = MechanismMount{.position = {0, 0.6_fx, 0}, .drives = {{"Ram", ram}}}});
  add_mechanism(world, {.name = "linkage",
                        .script = "A : .bar P = [0,0] Q = [3,0];  B : .bar P = [0,0] Q = [3,0];"
                                  "@0 A.P = [0,0]; B.P = A.Q; B.Q = [6 * cos(30 + 2 rad * .t), 0]; A.Q.y < 0;"
                                  "@+6f release A.Q;"
                                  "@2 B.Q = segments(.since, 0: [1,2], 1: [exp(.t / 3), log(.t), 2]);",
                        .mount = MechanismMount{.position = {0, 9, -5}}});
  return world;
}

}  // namespace pawl::testing
