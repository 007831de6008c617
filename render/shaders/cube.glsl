// The six faces on which a lamp's shadows are drawn: +x, -x, +y, -y, +z and -z.

// Faces overlap a little, which leaves room for the filter. Repeated in lamp_shadows.cpp.
const float face_share = 0.96;

// Across the face, down it, and away from the lamp.
vec3 on_face(vec3 from_lamp, int face) {
  vec3 place = face < 2 ? from_lamp.yzx : (face < 4 ? from_lamp.zxy : from_lamp);
  return place * ((face & 1) == 0 ? vec3(face_share, face_share, 1) : vec3(-face_share, face_share, -1));
}

int face_of(vec3 from_lamp) {
  vec3 size = abs(from_lamp);
  ivec3 faces = ivec3(0, 2, 4) + ivec3(lessThan(from_lamp, vec3(0)));
  return size.x >= max(size.y, size.z) ? faces.x : (size.y >= size.z ? faces.y : faces.z);
}
