#include "secure/random_word.hpp"

#include "secure/sodium.hpp"

namespace pawl::net {

std::uint64_t random_word() {
  start_sodium();
  std::uint64_t word = 0;
  randombytes_buf(&word, sizeof word);
  return word;
}

}  // namespace pawl::net
