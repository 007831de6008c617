// The operations of scalar_lanes.hpp through Highway. Included once for each instruction set, inside its namespace.

namespace hn = hwy::HWY_NAMESPACE;

using Narrow = hn::CappedTag<std::int32_t, block_lanes>;
using Broad = hn::Repartition<std::uint64_t, Narrow>;
using Lanes = hn::Vec<Narrow>;
using Mask = hn::Mask<Narrow>;

constexpr std::size_t lane_count = hn::MaxLanes(Narrow());

struct Sum {
  hn::Vec<Broad> even;
  hn::Vec<Broad> odd;
};

PAWL_LANES Lanes constant(std::int32_t value) { return hn::Set(Narrow(), value); }
PAWL_LANES Lanes load(const std::int32_t* words) { return hn::LoadU(Narrow(), words); }
PAWL_LANES void store(Lanes lanes, std::int32_t* words) { hn::StoreU(lanes, Narrow(), words); }

PAWL_LANES Lanes add(Lanes a, Lanes b) { return hn::Add(a, b); }
PAWL_LANES Lanes subtract(Lanes a, Lanes b) { return hn::Sub(a, b); }
PAWL_LANES Lanes multiply(Lanes a, Lanes b) { return hn::Mul(a, b); }
PAWL_LANES Lanes min(Lanes a, Lanes b) { return hn::Min(a, b); }
PAWL_LANES Lanes max(Lanes a, Lanes b) { return hn::Max(a, b); }

template <int Bits>
PAWL_LANES Lanes shift_left(Lanes a) {
  return hn::ShiftLeft<Bits>(a);
}
template <int Bits>
PAWL_LANES Lanes shift_right(Lanes a) {
  return hn::ShiftRight<Bits>(a);
}

PAWL_LANES Mask less(Lanes a, Lanes b) { return hn::Lt(a, b); }
PAWL_LANES bool any(Mask mask) { return !hn::AllFalse(Narrow(), mask); }
PAWL_LANES Lanes select(Mask mask, Lanes yes, Lanes no) { return hn::IfThenElse(mask, yes, no); }

PAWL_LANES Lanes odd_lanes(Lanes a) { return hn::BitCast(Narrow(), hn::ShiftRight<32>(hn::BitCast(Broad(), a))); }

PAWL_LANES Sum product(Lanes a, Lanes b) {
  return {hn::BitCast(Broad(), hn::MulEven(a, b)), hn::BitCast(Broad(), hn::MulEven(odd_lanes(a), odd_lanes(b)))};
}

PAWL_LANES Sum add(const Sum& a, const Sum& b) { return {hn::Add(a.even, b.even), hn::Add(a.odd, b.odd)}; }

PAWL_LANES Sum subtract(const Sum& a, const Sum& b) { return {hn::Sub(a.even, b.even), hn::Sub(a.odd, b.odd)}; }

/// The 32 bits from `Bits` upwards. The bits above them are dropped, so the shifts need no sign.
template <int Bits>
PAWL_LANES Lanes window(const Sum& sum) {
  return hn::OddEven(hn::BitCast(Narrow(), hn::ShiftLeft<32 - Bits>(sum.odd)),
                     hn::BitCast(Narrow(), hn::ShiftRight<Bits>(sum.even)));
}

PAWL_LANES Mask less(const Sum& a, const Sum& b) { return hn::Lt(window<32>(subtract(a, b)), constant(0)); }

template <int Bits>
PAWL_LANES Lanes rounded(const Sum& sum) {
  const auto half_unit = hn::Set(Broad(), std::uint64_t{1} << (Bits - 1));
  return window<Bits>(add(sum, {half_unit, half_unit}));
}

/// Four words for every fourth lane. Whole loads and a transposition beat the hardware's gather several times over.
template <class Tag>
PAWL_LANES hn::Vec<Tag> load_quads(Tag tag, const std::int32_t* words, const std::int32_t* offsets) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, words + *offsets);
  } else {
    using Half = hn::Half<Tag>;
    return hn::Combine(tag, load_quads(Half(), words, offsets + hn::MaxLanes(Half())),
                       load_quads(Half(), words, offsets));
  }
}

template <class Tag>
PAWL_LANES void store_quads(hn::Vec<Tag> quads, Tag tag, std::int32_t* words, const std::int32_t* offsets) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::StoreU(quads, tag, words + *offsets);
  } else {
    using Half = hn::Half<Tag>;
    store_quads(hn::LowerHalf(Half(), quads), Half(), words, offsets);
    store_quads(hn::UpperHalf(Half(), quads), Half(), words, offsets + hn::MaxLanes(Half()));
  }
}

PAWL_LANES Lanes lower_pairs(Lanes a, Lanes b) {
  return hn::BitCast(Narrow(), hn::InterleaveLower(Broad(), hn::BitCast(Broad(), a), hn::BitCast(Broad(), b)));
}

PAWL_LANES Lanes upper_pairs(Lanes a, Lanes b) {
  return hn::BitCast(Narrow(), hn::InterleaveUpper(Broad(), hn::BitCast(Broad(), a), hn::BitCast(Broad(), b)));
}

/// Within each group of four lanes.
PAWL_LANES void transpose(Lanes& a, Lanes& b, Lanes& c, Lanes& d) {
  const Lanes lower_ab = hn::InterleaveLower(Narrow(), a, b);
  const Lanes upper_ab = hn::InterleaveUpper(Narrow(), a, b);
  const Lanes lower_cd = hn::InterleaveLower(Narrow(), c, d);
  const Lanes upper_cd = hn::InterleaveUpper(Narrow(), c, d);
  a = lower_pairs(lower_ab, lower_cd);
  b = upper_pairs(lower_ab, lower_cd);
  c = lower_pairs(upper_ab, upper_cd);
  d = upper_pairs(upper_ab, upper_cd);
}

PAWL_LANES void gather(const std::int32_t* words, const std::int32_t* offsets, Lanes& x, Lanes& y, Lanes& z, Lanes& w) {
  x = load_quads(Narrow(), words, offsets);
  y = load_quads(Narrow(), words, offsets + 1);
  z = load_quads(Narrow(), words, offsets + 2);
  w = load_quads(Narrow(), words, offsets + 3);
  transpose(x, y, z, w);
}

PAWL_LANES void scatter(Lanes x, Lanes y, Lanes z, Lanes w, std::int32_t* words, const std::int32_t* offsets) {
  transpose(x, y, z, w);
  store_quads(x, Narrow(), words, offsets);
  store_quads(y, Narrow(), words, offsets + 1);
  store_quads(z, Narrow(), words, offsets + 2);
  store_quads(w, Narrow(), words, offsets + 3);
}
