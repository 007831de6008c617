// Ranges that the definitions of paths, lights, triggers and gates share. Each throws DefinitionError.
#pragma once

#include <string>

#include "geometry/describe.hpp"
#include "numbers/algebra.hpp"
#include "pawl/sim/body.hpp"
#include "platforms/platforms_tuning.hpp"

namespace pawl::checks {

inline void between(const char* key, Fixed value, Fixed least, Fixed most) {
  if (value < least || value > most) {
    throw DefinitionError(key, "must be from " + brief(least) + " to " + brief(most) + ", not " + brief(value));
  }
}

inline void positive(const char* key, Fixed value, Fixed most) {
  if (value <= 0 || value > most) {
    throw DefinitionError(key, "must be more than 0 and at most " + brief(most) + ", not " + brief(value));
  }
}

inline void seconds(const char* key, Fixed value) {
  if (value < 0 || value > limits::timed_seconds) {
    throw DefinitionError(key, "must be from 0 to " + brief(limits::timed_seconds) + " seconds");
  }
}

inline bool in_range(const Vector3& point) { return largest_of(abs(point)) <= limits::position; }

inline void place(const char* key, const Vector3& point) {
  if (!in_range(point)) {
    throw DefinitionError(key, "must be within " + brief(limits::position) + " m of the origin along each axis");
  }
}

inline void speed(const char* key, const Vector3& velocity) {
  if (largest_of(abs(velocity)) > limits::speed || length(velocity) > limits::speed) {
    throw DefinitionError(key, "must be at most " + brief(limits::speed) + " m/s");
  }
}

inline void name(const std::string& text) {
  if (text.size() > limits::name_bytes) {
    throw DefinitionError("name", "is longer than " + std::to_string(limits::name_bytes) + " bytes");
  }
}

}  // namespace pawl::checks
