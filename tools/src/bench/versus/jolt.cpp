// Scenes on Jolt, at its default settings.
#include <Jolt/Jolt.h>
// The others need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "bench/versus/engine.hpp"

namespace pawl::bench {
namespace {

JPH::Vec3 to_jolt(const Vector3& vector) { return {real(vector.x), real(vector.y), real(vector.z)}; }
JPH::Quat to_jolt(const Quaternion& q) { return JPH::Quat(real(q.x), real(q.y), real(q.z), real(q.w)).Normalized(); }

struct JoltShapeMaker {
  using Made = JPH::RefConst<JPH::Shape>;

  Made operator()(const Box& box) const { return new JPH::BoxShape(to_jolt(box.size / 2)); }
  Made operator()(const Sphere& sphere) const { return new JPH::SphereShape(real(sphere.radius)); }
  Made operator()(const Capsule& capsule) const {
    return new JPH::CapsuleShape(real(capsule.height / 2 - capsule.radius), real(capsule.radius));
  }
  Made operator()(const Cylinder& cylinder) const {
    return new JPH::CylinderShape(real(cylinder.height / 2), real(cylinder.radius));
  }
  Made operator()(const Hull& hull) const {
    JPH::Array<JPH::Vec3> points;
    for (const Vector3& point : hull.points) {
      points.push_back(to_jolt(point));
    }
    return JPH::ConvexHullShapeSettings(points).Create().Get().GetPtr();
  }
  Made operator()(const Mesh& mesh) const {
    JPH::TriangleList triangles;
    for (const auto& [a, b, c] : mesh.triangles) {
      triangles.emplace_back(to_jolt(mesh.vertices[a]), to_jolt(mesh.vertices[b]), to_jolt(mesh.vertices[c]));
    }
    return JPH::MeshShapeSettings(triangles).Create().Get().GetPtr();
  }
  template <class Other>
  Made operator()(const Other& /*shape*/) const {
    throw InputError("the scene has a shape that is not translated for Jolt");
  }
};

/// Keeps joined bodies from colliding. A body's group is its own number, and its subgroup that of the body it hangs on.
class JoinedFilter final : public JPH::GroupFilter {
 public:
  [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
    return a.GetSubGroupID() != b.GetGroupID() && b.GetSubGroupID() != a.GetGroupID();
  }
};

/// One tree for what moves and one for what does not, as Jolt's manual advises.
struct JoltLayers {
  static constexpr JPH::uint8 still = 0;
  static constexpr JPH::uint8 moving = 1;

  JoltLayers() {
    for (const JPH::uint8 layer : {still, moving}) {
      trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
      pairs.EnableCollision(moving, layer);
    }
    tree_filter = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees, 2, pairs, 2);
  }

  JPH::BroadPhaseLayerInterfaceTable trees{2, 2};
  JPH::ObjectLayerPairFilterTable pairs{2};
  std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
};

class JoltReplica final : public Replica {
 public:
  JoltReplica(const Scene& scene, std::span<const float> masses)
      : period_(1 / real(scene.world.tick_rate)), water_(scene.water) {
    constexpr JPH::uint pairs_per_body = 16;
    const auto count = static_cast<JPH::uint>(scene.bodies.size());
    system_.Init(count, 0, count * pairs_per_body, count * pairs_per_body / 2, layers_.trees, *layers_.tree_filter,
                 layers_.pairs);
    system_.SetGravity(to_jolt(scene.world.gravity));
    for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
      add(scene.bodies[body], masses[body], scene.world.sleep);
    }
    for (const SceneJoint& joint : scene.joints) {
      join(joint, frames_of(scene, joint));
    }
    system_.OptimizeBroadPhase();
  }

  void step() override {
    if (water_) {
      apply_water();
    }
    if (system_.Update(period_, 1, &memory_, &jobs_) != JPH::EPhysicsUpdateError::None) {
      throw CheckError("Jolt has run out of room for contacts");
    }
  }
  [[nodiscard]] double height(std::size_t body) const override { return bodies_[body]->GetPosition().GetY(); }
  [[nodiscard]] bool is_awake(std::size_t body) const override { return bodies_[body]->IsActive(); }

 private:
  void add(const BodyDef& definition, float mass, bool may_sleep) {
    const bool still = definition.type == BodyType::immovable;
    const JPH::EMotionType moving = mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Kinematic;
    JPH::BodyCreationSettings settings(shapes_.get(definition.shape, JoltShapeMaker{}),
                                       JPH::RVec3(to_jolt(definition.position)), to_jolt(definition.rotation),
                                       still ? JPH::EMotionType::Static : moving,
                                       still ? JoltLayers::still : JoltLayers::moving);
    settings.mAngularVelocity = to_jolt(definition.angular_velocity);
    settings.mFriction = real(definition.friction);
    settings.mLinearDamping = real(definition.linear_damping);
    settings.mAngularDamping = real(definition.angular_damping);
    settings.mAllowSleeping = may_sleep;
    settings.mCollisionGroup.SetGroupID(static_cast<JPH::uint32>(bodies_.size()));
    if (mass > 0) {
      settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
      settings.mMassPropertiesOverride.mMass = mass;
    }
    JPH::BodyInterface& bodies = system_.GetBodyInterfaceNoLock();
    bodies.AddBody(bodies_.emplace_back(bodies.CreateBody(settings))->GetID(), JPH::EActivation::Activate);
  }

  void join(const SceneJoint& joint, const JointFrames& frames) {
    const JointDef& definition = joint.definition;
    JPH::Body& a = joint.a ? *bodies_[*joint.a] : JPH::Body::sFixedToWorld;
    JPH::Body& b = *bodies_[joint.b];
    if (joint.a) {
      b.SetCollisionGroup({filter_, b.GetCollisionGroup().GetGroupID(), a.GetCollisionGroup().GetGroupID()});
    }
    const auto anchor = JPH::RVec3(to_jolt(definition.anchor));
    const JPH::Quat on_a = a.GetRotation() * to_jolt(frames.on_a.rotation);
    const JPH::Quat on_b = b.GetRotation() * to_jolt(frames.on_b.rotation);
    if (!definition.limits) {
      JPH::PointConstraintSettings point;
      point.mPoint1 = point.mPoint2 = anchor;
      system_.AddConstraint(point.Create(a, b));
    } else if (definition.kind == JointKind::hinge) {
      JPH::HingeConstraintSettings hinge;
      hinge.mPoint1 = hinge.mPoint2 = anchor;
      hinge.mHingeAxis1 = hinge.mHingeAxis2 = on_b.RotateAxisZ();
      hinge.mNormalAxis1 = hinge.mNormalAxis2 = on_b.RotateAxisX();
      hinge.mLimitsMin = real(definition.limits->low);
      hinge.mLimitsMax = real(definition.limits->high);
      hinge.mMaxFrictionTorque = friction_of(definition);
      system_.AddConstraint(hinge.Create(a, b));
    } else {
      JPH::SwingTwistConstraintSettings ball;
      ball.mPosition1 = ball.mPosition2 = anchor;
      ball.mTwistAxis1 = on_a.RotateAxisZ();
      ball.mPlaneAxis1 = on_a.RotateAxisX();
      ball.mTwistAxis2 = on_b.RotateAxisZ();
      ball.mPlaneAxis2 = on_b.RotateAxisX();
      ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = real(definition.cone.value());
      ball.mTwistMinAngle = real(definition.limits->low);
      ball.mTwistMaxAngle = real(definition.limits->high);
      ball.mMaxFrictionTorque = friction_of(definition);
      system_.AddConstraint(ball.Create(a, b));
    }
  }

  /// The water has no edge here: the scene keeps its bodies well inside.
  void apply_water() {
    // Jolt has no default drag. These values let the bobbing die down.
    constexpr float linear_drag = 0.5F;
    constexpr float angular_drag = 0.01F;
    for (JPH::Body* body : bodies_) {
      if (body->IsDynamic() && body->IsActive()) {
        const float buoyancy =
            real(water_->density) * body->GetShape()->GetVolume() * body->GetMotionProperties()->GetInverseMass();
        body->ApplyBuoyancyImpulse(JPH::RVec3(to_jolt(water_->max)), JPH::Vec3::sAxisY(), buoyancy, linear_drag,
                                   angular_drag, JPH::Vec3::sZero(), system_.GetGravity(), period_);
      }
    }
  }

  static constexpr JPH::uint working_bytes = 256U << 20U;

  float period_;
  std::optional<WaterDef> water_;
  JoltLayers layers_;
  JPH::Ref<JPH::GroupFilter> filter_ = new JoinedFilter;
  ShapeCache<JoltShapeMaker::Made> shapes_;
  JPH::TempAllocatorImpl memory_{working_bytes};
  JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
  JPH::PhysicsSystem system_;
  std::vector<JPH::Body*> bodies_;
};

}  // namespace

Engine jolt_engine() {
  JPH::RegisterDefaultAllocator();
  static JPH::Factory factory;
  JPH::Factory::sInstance = &factory;
  JPH::RegisterTypes();
  return {"Jolt", std::to_string(JPH_VERSION_MAJOR) + '.' + std::to_string(JPH_VERSION_MINOR),
          [](const Scene& scene, std::span<const float> masses) -> std::unique_ptr<Replica> {
            return std::make_unique<JoltReplica>(scene, masses);
          }};
}

}  // namespace pawl::bench
