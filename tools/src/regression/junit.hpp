#pragma once

#include <span>

#include "regression/verdict.hpp"

namespace pawl::app {

/// The XML that CI services read.
std::string junit_report(std::string_view suite, std::span<const Verdict> verdicts);

}  // namespace pawl::app
