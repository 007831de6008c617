// The numbered items that follow a Report's or an Update's header. Each is coded against those before it in the
// same datagram and against nothing else, so a datagram decodes alone and a repeated input costs one byte.
#pragma once

#include <optional>
#include <vector>

#include "wire/bytes.hpp"
#include "wire/messages.hpp"

namespace pawl::net {

/// As many datagrams as the lists need, and at least one. Each starts with the header.
std::vector<Bytes> pack_records(const Bytes& header, const Report& report);
std::vector<Bytes> pack_records(const Bytes& header, const Update& update);

/// Reads to the end of the datagram.
void read_records(Reader& in, Report& report);
void read_records(Reader& in, Update& update);

/// A whole tick by itself, of up to 26 kB.
Bytes encode_tick(const Tick& tick);
/// Nothing if it is malformed or beyond the limits of a tick.
std::optional<Tick> decode_tick(ByteView bytes);

}  // namespace pawl::net
