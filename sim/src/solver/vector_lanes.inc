// The operations of scalar_lanes.hpp through Highway. Included once for each instruction set, inside its namespace.

namespace hn = hwy::HWY_NAMESPACE;

using Narrow = hn::CappedTag<std::int32_t, block_lanes>;
using Broad = hn::Repartition<std::uint64_t, Narrow>;
using Lanes = hn::Vec<Narrow>;
using Mask = hn::Mask<Narrow>;

constexpr std::size_t lane_count = hn::MaxLanes(Narrow());

struct Lanes4 {
  Lanes x;
  Lanes y;
  Lanes z;
  Lanes w;
};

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

/// `Words` at the offset of every `Stride`th lane. Whole loads and a transposition beat the hardware's gather several
/// times over.
template <std::size_t Words, std::size_t Stride, class Tag>
PAWL_LANES hn::Vec<Tag> load_runs(Tag tag, const std::int32_t* words, const std::int32_t* offsets) {
  if constexpr (hn::MaxLanes(Tag()) <= Words) {
    return hn::LoadU(tag, words + *offsets);
  } else {
    using Half = hn::Half<Tag>;
    return hn::Combine(tag, load_runs<Words, Stride>(Half(), words, offsets + hn::MaxLanes(Half()) / Words * Stride),
                       load_runs<Words, Stride>(Half(), words, offsets));
  }
}

template <std::size_t Words, std::size_t Stride, class Tag>
PAWL_LANES void store_runs(hn::Vec<Tag> runs, Tag tag, std::int32_t* words, const std::int32_t* offsets) {
  if constexpr (hn::MaxLanes(Tag()) <= Words) {
    hn::StoreU(runs, tag, words + *offsets);
  } else {
    using Half = hn::Half<Tag>;
    store_runs<Words, Stride>(hn::LowerHalf(Half(), runs), Half(), words, offsets);
    store_runs<Words, Stride>(hn::UpperHalf(Half(), runs), Half(), words,
                              offsets + hn::MaxLanes(Half()) / Words * Stride);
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
  x = load_runs<4, 4>(Narrow(), words, offsets);
  y = load_runs<4, 4>(Narrow(), words, offsets + 1);
  z = load_runs<4, 4>(Narrow(), words, offsets + 2);
  w = load_runs<4, 4>(Narrow(), words, offsets + 3);
  transpose(x, y, z, w);
}

PAWL_LANES void scatter(Lanes x, Lanes y, Lanes z, Lanes w, std::int32_t* words, const std::int32_t* offsets) {
  transpose(x, y, z, w);
  store_runs<4, 4>(x, Narrow(), words, offsets);
  store_runs<4, 4>(y, Narrow(), words, offsets + 1);
  store_runs<4, 4>(z, Narrow(), words, offsets + 2);
  store_runs<4, 4>(w, Narrow(), words, offsets + 3);
}

/// Takes the eight words of each of the lanes at `offsets`, 4 further, and so on, and parts them into their halves.
PAWL_LANES void load_halves(const std::int32_t* words, const std::int32_t* offsets, Lanes& lower, Lanes& upper) {
  if constexpr (lane_count == 4) {
    lower = load(words + *offsets);
    upper = load(words + *offsets + 4);
  } else {
    const Lanes even = load_runs<8, 8>(Narrow(), words, offsets);
    const Lanes odd = load_runs<8, 8>(Narrow(), words, offsets + 4);
    lower = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(odd), even);
    upper = hn::OddEvenBlocks(odd, hn::SwapAdjacentBlocks(even));
  }
}

PAWL_LANES void store_halves(Lanes lower, Lanes upper, std::int32_t* words, const std::int32_t* offsets) {
  if constexpr (lane_count == 4) {
    store(lower, words + *offsets);
    store(upper, words + *offsets + 4);
  } else {
    store_runs<8, 8>(hn::OddEvenBlocks(hn::SwapAdjacentBlocks(upper), lower), Narrow(), words, offsets);
    store_runs<8, 8>(hn::OddEvenBlocks(upper, hn::SwapAdjacentBlocks(lower)), Narrow(), words, offsets + 4);
  }
}

PAWL_LANES void gather(const std::int32_t* words, const std::int32_t* offsets, Lanes4& lower, Lanes4& upper) {
  load_halves(words, offsets, lower.x, upper.x);
  load_halves(words, offsets + 1, lower.y, upper.y);
  load_halves(words, offsets + 2, lower.z, upper.z);
  load_halves(words, offsets + 3, lower.w, upper.w);
  transpose(lower.x, lower.y, lower.z, lower.w);
  transpose(upper.x, upper.y, upper.z, upper.w);
}

PAWL_LANES void scatter(Lanes4 lower, Lanes4 upper, std::int32_t* words, const std::int32_t* offsets) {
  transpose(lower.x, lower.y, lower.z, lower.w);
  transpose(upper.x, upper.y, upper.z, upper.w);
  store_halves(lower.x, upper.x, words, offsets);
  store_halves(lower.y, upper.y, words, offsets + 1);
  store_halves(lower.z, upper.z, words, offsets + 2);
  store_halves(lower.w, upper.w, words, offsets + 3);
}
