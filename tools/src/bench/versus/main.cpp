#include "bench/versus/engine.hpp"

int main(int argc, char** argv) {
  std::vector engines{pawl::bench::pawl_engine(), pawl::bench::bullet_engine()};
#ifdef PAWL_HAS_JOLT
  engines.push_back(pawl::bench::jolt_engine());
#endif
  return pawl::bench::compare_engines(std::move(engines), {argv + 1, argv + argc});
}
