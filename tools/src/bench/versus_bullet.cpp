// Times the stack scenes on Pawl and on Bullet in turns, each at its default settings on one thread.
#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <limits>
#include <memory>

#include "bench/stacks.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::bench {
namespace {

btScalar real(Fixed value) {
  return static_cast<btScalar>(std::ldexp(static_cast<double>(value.raw()), -Fixed::fraction_bits));
}

btVector3 real(const Vector3& vector) { return {real(vector.x), real(vector.y), real(vector.z)}; }

struct ToBullet {
  using Result = std::unique_ptr<btCollisionShape>;

  Result operator()(const Box& box) const { return std::make_unique<btBoxShape>(real(box.size / 2)); }
  Result operator()(const Sphere& sphere) const { return std::make_unique<btSphereShape>(real(sphere.radius)); }
  Result operator()(const Capsule& capsule) const {
    return std::make_unique<btCapsuleShape>(real(capsule.radius), real(capsule.height - 2 * capsule.radius));
  }
  template <class Other>
  Result operator()(const Other& /*shape*/) const {
    throw InputError("the comparison takes only boxes, spheres and capsules");
  }
};

class BulletWorld {
 public:
  explicit BulletWorld(std::span<const BodyDef> bodies) {
    // Pawl works out the masses, so both engines get the same.
    World scales;
    world_.setGravity(real(scales.definition().gravity));
    for (const BodyDef& body : bodies) {
      add(body, real(scales.mass(scales.add(body)).to_fixed()));
    }
  }

  void step() { world_.stepSimulation(1 / static_cast<btScalar>(WorldDef{}.tick_rate), 0); }

 private:
  /// Equal shapes are shared, as Bullet's manual advises.
  btCollisionShape* shared(const Shape& shape) {
    const auto found = std::ranges::find_if(shapes_, [&](const auto& known) { return known.first == shape; });
    return (found != shapes_.end() ? *found : shapes_.emplace_back(shape, std::visit(ToBullet{}, shape))).second.get();
  }

  void add(const BodyDef& definition, btScalar mass) {
    btCollisionShape* shape = shared(definition.shape);
    btVector3 inertia(0, 0, 0);
    shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform.setOrigin(real(definition.position));
    // Bullet multiplies a pair's coefficients, where Pawl takes their geometric mean.
    info.m_friction = std::sqrt(real(definition.friction));
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    if (mass > 0) {
      body.setActivationState(DISABLE_DEACTIVATION);
    }
    world_.addRigidBody(&body);
  }

  std::vector<std::pair<Shape, ToBullet::Result>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

void compare(const StackScene& scene) {
  const std::vector<BodyDef> bodies = scene.bodies();
  double ours = std::numeric_limits<double>::max();
  double theirs = ours;
  for (std::uint32_t run = 0; run < default_runs; ++run) {
    ours = std::min(ours, time_steps(bodies, default_steps, {}));
    BulletWorld bullet(bodies);
    theirs = std::min(theirs, time_calls(default_steps, [&] { bullet.step(); }));
  }
  fmt::print("{:<8} Pawl {:7.3f}  Bullet {:7.3f}  ratio {:.2f}\n", scene.name, ours, theirs, ours / theirs);
  std::fflush(stdout);
}

void compare_all(std::span<char*> names) {
  std::vector<StackScene> chosen;
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(stack_scenes(), name, &StackScene::name);
    if (found == stack_scenes().end()) {
      throw InputError("the cases are pyramid and pile");
    }
    chosen.push_back(*found);
  }
  fmt::print("CPU ms per step, best of {} runs of {} steps; Pawl on {}, Bullet {}.{:02}\n", default_runs, default_steps,
             to_string(best_kernel()), btGetVersion() / 100, btGetVersion() % 100);
  std::ranges::for_each(chosen.empty() ? stack_scenes() : chosen, compare);
}

}  // namespace
}  // namespace pawl::bench

int main(int argc, char** argv) {
  try {
    pawl::bench::compare_all({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pawl_versus_bullet: %s\n", error.what());
    return 2;
  }
}
