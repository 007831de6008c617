#pragma once

#include "dynamics/contact.hpp"
#include "dynamics/participant.hpp"

namespace pawl {

/// The points that touch, or may before the step is over.
Manifold manifold_of(const Participant& first, const Participant& second, Fixed gravity_margin);

/// Takes over the impulses of `previous`, if there is one.
Contact make_contact(const Participant& first, const Participant& second, const Manifold& manifold,
                     const Contact* previous, Fixed substep_rate);

}  // namespace pawl
