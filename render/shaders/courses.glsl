// Lays bricks, boards, slabs and plates over a shape, in the shape's own frame.

// A side of a shape, rolled out flat.
struct Sheet {
  vec2 place;
  vec2 room;  // Half its size.
  vec2 blur;  // How far the place changes over one pixel.
};

struct Course {
  vec2 cell;    // Which piece it is.
  vec2 gap;     // From the nearest joint each way.
  float joint;  // How much of the pixel is joint.
  float sharp;  // From 1 to 0 as pieces grow too small to see.
};

Sheet sheet_of(vec3 face, vec3 blur) {
  vec3 lean = abs(face);
  if (lean.y > 0.75) {
    return Sheet(local.xz, extent.xz, blur.xz);
  }
  if (is_ball() || pattern.x == marking_quarters) {
    return Sheet(vec2(atan(local.x, local.z) * fitting.x, local.y), vec2(pi * fitting.x, extent.y),
                 vec2(length(blur.xz), blur.y));
  }
  return lean.x > lean.z + 0.01 ? Sheet(local.zy, extent.zy, blur.zy) : Sheet(local.xy, extent.xy, blur.xy);
}

Sheet turned(Sheet sheet) { return Sheet(sheet.place.yx, sheet.room.yx, sheet.blur.yx); }

// Pieces of about `size`, so many that they fill the sheet. Each row is shifted from the last by `stagger` of a piece.
Course lay(Sheet sheet, vec2 size, float stagger, float half_joint) {
  vec2 counts = max(round(2 * sheet.room / size), 1);
  size = max(2 * sheet.room / counts, 1e-6);
  vec2 place = (sheet.place + sheet.room) / size;
  place.x += counts.x > 1 ? stagger * floor(place.y) : 0;
  vec2 gap = (0.5 - abs(fract(place) - 0.5)) * size;
  vec2 pieces_per_pixel = sheet.blur / size;
  vec2 cover = line_cover(vec3(gap, 0), vec3(half_joint), vec3(sheet.blur, 1)).xy;
  // Joints too close to be told apart give way to their mean.
  cover = mix(cover, min(2 * half_joint / size, 0.3), smoothstep(0.3, 0.7, pieces_per_pixel));
  cover.x = mix(cover.x, min(2 * half_joint / size.x, 0.3), smoothstep(0.5, 1, pieces_per_pixel.y));
  return Course(floor(place), gap, max(cover.x, cover.y), sharpness(max(pieces_per_pixel.x, pieces_per_pixel.y)));
}
