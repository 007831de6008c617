#pragma once

#include <stdexcept>

namespace pawl {

/// Base of everything that Pawl throws. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file, an argument or a definition cannot be used.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A check failed: damage or divergence.
class CheckError : public Error {
 public:
  using Error::Error;
};

/// No answer, refused, or lost.
class NetworkError : public Error {
 public:
  using Error::Error;
};

}  // namespace pawl
