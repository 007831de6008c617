// Scenes on Bullet, at its default settings. It has no water, and no friction in a ball joint.
#include <btBulletDynamicsCommon.h>
#include <fmt/core.h>

#include "bench/versus/engine.hpp"

namespace pawl::bench {
namespace {

btVector3 to_bullet(const Vector3& vector) { return {real(vector.x), real(vector.y), real(vector.z)}; }

btTransform to_bullet(const Pose& pose) {
  const Quaternion& turn = pose.rotation;
  return btTransform({real(turn.x), real(turn.y), real(turn.z), real(turn.w)}, to_bullet(pose.position));
}

struct BulletShapeMaker {
  using Made = std::unique_ptr<btCollisionShape>;

  Made operator()(const Box& box) const { return std::make_unique<btBoxShape>(to_bullet(box.size / 2)); }
  Made operator()(const Sphere& sphere) const { return std::make_unique<btSphereShape>(real(sphere.radius)); }
  Made operator()(const Capsule& capsule) const {
    return std::make_unique<btCapsuleShape>(real(capsule.radius), real(capsule.height - 2 * capsule.radius));
  }
  Made operator()(const Cylinder& cylinder) const {
    return std::make_unique<btCylinderShape>(to_bullet(Vector3{cylinder.radius, cylinder.height / 2, cylinder.radius}));
  }
  Made operator()(const Hull& hull) const {
    auto made = std::make_unique<btConvexHullShape>();
    for (const Vector3& point : hull.points) {
      // Bullet wraps a hull in its margin, which would make it larger than the other engines'.
      made->addPoint(to_bullet(point) - to_bullet(point).normalized() * made->getMargin());
    }
    return made;
  }
  Made operator()(const Mesh& mesh) const {
    btTriangleMesh& triangles = *meshes.emplace_back(std::make_unique<btTriangleMesh>());
    for (const auto& [a, b, c] : mesh.triangles) {
      triangles.addTriangle(to_bullet(mesh.vertices[a]), to_bullet(mesh.vertices[b]), to_bullet(mesh.vertices[c]));
    }
    return std::make_unique<btBvhTriangleMeshShape>(&triangles, true);
  }
  template <class Other>
  Made operator()(const Other& /*shape*/) const {
    throw InputError("the scene has a shape that is not translated for Bullet");
  }

  /// A mesh's shape does not own its triangles.
  std::vector<std::unique_ptr<btTriangleMesh>>& meshes;
};

class BulletReplica final : public Replica {
 public:
  BulletReplica(const Scene& scene, std::span<const float> masses) : period_(1 / real(scene.world.tick_rate)) {
    world_.setGravity(to_bullet(scene.world.gravity));
    for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
      add(scene.bodies[body], masses[body], scene.world.sleep);
    }
    for (const SceneJoint& joint : scene.joints) {
      world_.addConstraint(joints_.emplace_back(make_joint(joint, frames_of(scene, joint))).get(), true);
    }
  }

  void step() override {
    for (const auto& [body, spin] : turning_) {
      btTransform next;
      btTransformUtil::integrateTransform(body->getWorldTransform(), {0, 0, 0}, spin, period_, next);
      body->setWorldTransform(next);
    }
    world_.stepSimulation(period_, 0);
  }
  [[nodiscard]] double height(std::size_t body) const override { return bodies_[body]->getCenterOfMassPosition().y(); }
  [[nodiscard]] bool is_awake(std::size_t body) const override { return bodies_[body]->isActive(); }

 private:
  void add(const BodyDef& definition, float mass, bool may_sleep) {
    btCollisionShape* shape = shapes_.get(definition.shape, BulletShapeMaker{meshes_}).get();
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
    if (mass > 0) {
      shape->calculateLocalInertia(mass, info.m_localInertia);
    }
    info.m_startWorldTransform = to_bullet(Pose{definition.position, definition.rotation});
    // Bullet multiplies a pair's coefficients, where Pawl takes their geometric mean.
    info.m_friction = std::sqrt(real(definition.friction));
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    if (definition.type == BodyType::kinematic) {
      body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
      turning_.emplace_back(&body, to_bullet(definition.angular_velocity));
    }
    if (body.isKinematicObject() || (mass > 0 && !may_sleep)) {
      body.setActivationState(DISABLE_DEACTIVATION);
    }
    world_.addRigidBody(&body);
  }

  std::unique_ptr<btTypedConstraint> make_joint(const SceneJoint& joint, const JointFrames& frames) {
    const JointDef& definition = joint.definition;
    btRigidBody& a = joint.a ? *bodies_[*joint.a] : btTypedConstraint::getFixedBody();
    btRigidBody& b = *bodies_[joint.b];
    const btTransform on_a = to_bullet(frames.on_a);
    const btTransform on_b = to_bullet(frames.on_b);
    if (!definition.limits) {
      return std::make_unique<btPoint2PointConstraint>(a, b, on_a.getOrigin(), on_b.getOrigin());
    }
    if (definition.kind == JointKind::hinge) {
      auto hinge = std::make_unique<btHingeConstraint>(a, b, on_a, on_b, true);
      hinge->setLimit(real(definition.limits->low), real(definition.limits->high));
      hinge->enableAngularMotor(true, 0, friction_of(definition) * period_);
      return hinge;
    }
    const btTransform x_to_z(btQuaternion({0, 1, 0}, -SIMD_HALF_PI));
    auto ball = std::make_unique<btConeTwistConstraint>(a, b, on_a * x_to_z, on_b * x_to_z);
    ball->setLimit(real(definition.cone.value()), real(definition.cone.value()), real(definition.limits->high));
    return ball;
  }

  float period_;
  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  ShapeCache<BulletShapeMaker::Made> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btTypedConstraint>> joints_;
  std::vector<std::pair<btRigidBody*, btVector3>> turning_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broad_phase_, &solver_, &configuration_};
};

}  // namespace

Engine bullet_engine() {
  return {"Bullet", fmt::format("{}.{:02}", btGetVersion() / 100, btGetVersion() % 100),
          [](const Scene& scene, std::span<const float> masses) -> std::unique_ptr<Replica> {
            return scene.water ? nullptr : std::make_unique<BulletReplica>(scene, masses);
          }};
}

}  // namespace pawl::bench
