// The names here are those of the snapshot's columns, so they last.
#include "world/state.hpp"

namespace pawl {

void WorldDef::fields(Fields& field) {
  field("gravity", gravity);
  field("tick_rate", tick_rate);
  field("sleep", sleep);
}

void Touch::fields(Fields& field) {
  field("first", first);
  field("second", second);
  field("point", point);
  field("normal", normal);
}

void ContactEvent::fields(Fields& field) {
  field("kind", kind);
  touch.fields(field);
  field("impulse", impulse);
}

void SensorEvent::fields(Fields& field) {
  field("kind", kind);
  field("sensor", sensor);
  field("body", body);
}

void Overlap::fields(Fields& field) {
  field("sensor", sensor);
  field("body", body);
}

void Motion::fields(Fields& field) {
  field("position", position);
  field("rotation", rotation);
  field("velocity", velocity);
  field("angular_velocity", angular_velocity);
}

void AwakeBody::fields(Fields& field) {
  field("index", index);
  field("still_ticks", still_ticks);
  motion.fields(field);
}

void Push::fields(Fields& field) {
  field("index", index);
  field("velocity", velocity);
  field("spin", spin);
}

void WorldHeader::fields(Fields& field) {
  definition.fields(field);
  field("tick", tick);
  field("random", random);
  field("pushes", pushes);
  field("events", events);
  field("partings", partings);
  field("sensor_events", sensor_events);
  field("lost", lost);
  field("broken_joints", broken_joints);
}

}  // namespace pawl
