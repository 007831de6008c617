// A frame's lights, waters, diagram, zones, sight cones, markers and daylight, each as a series of numbers.
#pragma once

#include <span>

#include "motion/markers.hpp"
#include "motion/sections.hpp"
#include "motion/series.hpp"
#include "pawl/sim/frame.hpp"

namespace pawl::replay {

class Surroundings {
 public:
  /// Throws InputError for a frame that is beyond the format's limits.
  void write(Sections<ByteWriter>& sections, const Frame& frame, std::span<const StoredMarker> markers);
  /// `frame` and `markers` must be the ones that the last call filled in. Throws Malformed.
  void read(Sections<ByteReader>& sections, Frame& frame, std::vector<StoredMarker>& markers);

 private:
  Series lights_;
  Series waters_;
  Series diagram_;
  Series zones_;
  Series sight_cones_;
  Series markers_;
  Series daylight_;
};

}  // namespace pawl::replay
