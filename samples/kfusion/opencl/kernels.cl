// The stages of ../Stages.h, written by hand for a GPU. The build puts ../Parameters.h in front.

typedef struct {
  float x[4], y[4], z[4], unused[4];
} Pose;

typedef struct {
  float fx, fy, cx, cy;
} Camera;

float3 turn(Pose m, float3 v) {
  return (float3)(m.x[0] * v.x + m.x[1] * v.y + m.x[2] * v.z,
                  m.y[0] * v.x + m.y[1] * v.y + m.y[2] * v.z,
                  m.z[0] * v.x + m.z[1] * v.y + m.z[2] * v.z);
}

float3 place(Pose m) { return (float3)(m.x[3], m.y[3], m.z[3]); }
float3 move(Pose m, float3 v) { return turn(m, v) + place(m); }
float3 unit(float3 v) { return v * rsqrt(dot(v, v)); }

float3 ray(Camera camera, int x, int y) {
  return (float3)((x - camera.cx) / camera.fx, (y - camera.cy) / camera.fy, 1);
}

// The subscript of the pixel of the finest level that sees the point, or -1.
int pixel_of(Camera camera, float3 point) {
  const float scale = 1 / point.z;
  const int x = convert_int_rtn(point.x * scale * camera.fx + camera.cx + 0.5f);
  const int y = convert_int_rtn(point.y * scale * camera.fy + camera.cy + 0.5f);
  const bool is_seen =
      point.z >= nearPlane && (uint)x < sensorWidth / 2 && (uint)y < sensorHeight / 2;
  return is_seen ? y * (sensorWidth / 2) + x : -1;
}

#define PIXEL(width, height)                                                                       \
  const int x = get_global_id(0), y = get_global_id(1), at = y * (width) + x;                      \
  if (x >= (width) || y >= (height))                                                               \
  return

float clamped(global const float *image, int width, int height, int x, int y) {
  return image[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void convert_depth(global float *restrict depth, global const ushort *restrict frame) {
  PIXEL(sensorWidth / 2, sensorHeight / 2);
  depth[at] = frame[2 * y * sensorWidth + 2 * x] * (1 / unitsPerMetre);
}

kernel void bilateral_filter(global float *restrict smooth, global const float *restrict depth) {
  PIXEL(sensorWidth / 2, sensorHeight / 2);
  const float per_pixel = -0.5f / (filterPixels * filterPixels);
  const float per_metre = -0.5f / (filterDepth * filterDepth);
  const float own = depth[at];
  float total = 0, weights = 0;
#pragma unroll
  for (int dy = -filterRadius; dy <= filterRadius; dy++)
#pragma unroll
    for (int dx = -filterRadius; dx <= filterRadius; dx++) {
      const float other = clamped(depth, sensorWidth / 2, sensorHeight / 2, x + dx, y + dy);
      const float gap = other - own;
      const float weight =
          other > 0 ? exp((dx * dx + dy * dy) * per_pixel + gap * gap * per_metre) : 0;
      total += weight * other;
      weights += weight;
    }
  smooth[at] = own > 0 ? total / weights : 0;
}

bool is_neighbour(float own, float other) { return other > 0 && fabs(other - own) < depthJump; }

kernel void halve(global float *restrict halved, global const float2 *restrict depth, int width,
                  int height) {
  PIXEL(width, height);
  const float2 top = depth[2 * y * width + x], bottom = depth[(2 * y + 1) * width + x];
  const float2 low = fmin(top, bottom), high = fmax(top, bottom);
  const bool is_smooth = is_neighbour(fmax(high.x, high.y), fmin(low.x, low.y));
  halved[at] = is_smooth ? (top.x + top.y + bottom.x + bottom.y) / 4 : 0;
}

kernel void measure_surface(global float4 *restrict points, global float4 *restrict normals,
                            global const float *restrict depth, int width, int height,
                            Camera camera) {
  PIXEL(width, height);
#define POINT(u, v) (ray(camera, u, v) * clamped(depth, width, height, u, v))
  const float3 own = POINT(x, y), left = POINT(x - 1, y), right = POINT(x + 1, y);
  const float3 up = POINT(x, y - 1), down = POINT(x, y + 1);
  const bool is_smooth = own.z > 0 && is_neighbour(own.z, left.z) && is_neighbour(own.z, right.z) &&
                         is_neighbour(own.z, up.z) && is_neighbour(own.z, down.z);
  points[at] = (float4)(own, 0);
  normals[at] = (float4)(is_smooth ? unit(cross(down - up, right - left)) : (float3)0, 0);
}

// The lower triangle of J^T J, then J^T e, the squared error and the count, and three zeros.
#define SUMS 32
#define MATCH_GROUP 128
#define PARTS (MATCH_GROUP / SUMS)
#define TOTAL_PARTS 8

kernel __attribute__((reqd_work_group_size(MATCH_GROUP, 1, 1))) void
match_surfaces(global float *restrict partial, global const float4 *restrict points,
               global const float4 *restrict normals, int count, Pose pose,
               global const float4 *restrict model_points,
               global const float4 *restrict model_normals, Pose to_model, Camera camera) {
  float sums[SUMS] = {0};
  for (int at = get_global_id(0); at < count; at += get_global_size(0)) {
    const float3 point = move(pose, points[at].xyz), own_normal = turn(pose, normals[at].xyz);
    const int pixel = pixel_of(camera, move(to_model, point));
    if (pixel < 0)
      continue;
    const float3 gap = model_points[pixel].xyz - point, normal = model_normals[pixel].xyz;
    if (dot(gap, gap) > matchDistance * matchDistance || dot(normal, own_normal) < matchCosine)
      continue;
    const float3 lever = cross(point - place(pose), normal);
    const float row[7] = {lever.x,  lever.y,  lever.z,         normal.x,
                          normal.y, normal.z, dot(normal, gap)};
#pragma unroll
    for (int i = 0; i < 7; i++)
#pragma unroll
      for (int j = 0; j <= i; j++)
        sums[i * (i + 1) / 2 + j] += row[i] * row[j];
    sums[28] += 1;
  }

  // Transposed, with padding against bank conflicts, so that all work-items share the adding.
  local float table[SUMS][MATCH_GROUP + 1], parts[PARTS][SUMS];
  const int lane = get_local_id(0), which = lane % SUMS, part = lane / SUMS;
#pragma unroll
  for (int k = 0; k < SUMS; k++)
    table[k][lane] = sums[k];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
#pragma unroll
  for (int k = 0; k < SUMS; k++)
    sum += table[which][part * SUMS + k];
  parts[part][which] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (part == 0) {
    for (int other = 1; other < PARTS; other++)
      sum += parts[other][which];
    partial[get_group_id(0) * SUMS + which] = sum;
  }
}

kernel __attribute__((reqd_work_group_size(SUMS, TOTAL_PARTS, 1))) void
total(global float *restrict sums, global const float *restrict partial, int groups) {
  local float parts[TOTAL_PARTS][SUMS];
  const int which = get_local_id(0), part = get_local_id(1);
  float sum = 0;
#pragma unroll 8
  for (int group = part; group < groups; group += TOTAL_PARTS)
    sum += partial[group * SUMS + which];
  parts[part][which] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (part == 0) {
    for (int other = 1; other < TOTAL_PARTS; other++)
      sum += parts[other][which];
    sums[which] = sum;
  }
}

kernel void clear_volume(global short2 *volume) {
  volume[get_global_id(0)] = (short2)((short)fullDistance, 0);
}

// A work-item takes a column of this many voxels, and steps along it in the camera's coordinates.
#define COLUMN 16

kernel void integrate(global short2 *restrict volume, global const float *restrict depth,
                      Pose to_camera, Camera camera) {
  const int x = get_global_id(0), y = get_global_id(1) % volumeSide;
  const int first = get_global_id(1) / volumeSide * COLUMN;
  const float3 base = move(to_camera, (float3)(x, y, first) * voxelMetres);
  const float3 up = (float3)(to_camera.x[2], to_camera.y[2], to_camera.z[2]) * voxelMetres;
#pragma unroll 4
  for (int k = 0; k < COLUMN; k++) {
    const float3 point = base + (float)k * up;
    const int pixel = pixel_of(camera, point);
    if (pixel < 0)
      continue;
    const float measured = depth[pixel], ahead = measured - point.z;
    if (measured == 0 || ahead < -truncation)
      continue;
    const int at = ((first + k) * volumeSide + y) * volumeSide + x;
    const short2 voxel = volume[at];
    const float sample = fmin(ahead, truncation) * (fullDistance / truncation);
    const float mean = voxel.x + (sample - voxel.x) / (voxel.y + 1);
    volume[at] = (short2)((short)convert_int_rte(mean), (short)min(voxel.y + 1, maxWeight));
  }
}

short voxel_at(global const short *volume, int x, int y, int z) {
  return volume[2 * ((z * volumeSide + y) * volumeSide + x)];
}

float distance_at(global const short *volume, float3 at) {
  const float3 whole = floor(at), share = at - whole;
  const int3 a = clamp(convert_int3(whole), 0, volumeSide - 1);
  const int3 b = clamp(convert_int3(whole) + 1, 0, volumeSide - 1);
#define ROW(y, z)                                                                                  \
  mix((float)voxel_at(volume, a.x, y, z), (float)voxel_at(volume, b.x, y, z), share.x)
  return mix(mix(ROW(a.y, a.z), ROW(b.y, a.z), share.y), mix(ROW(a.y, b.z), ROW(b.y, b.z), share.y),
             share.z);
}

float find_surface(global const short *volume, float3 origin, float3 direction) {
  const float stride = 0.8f * truncation / voxelMetres / fullDistance;
  const float3 to_low = -origin / direction, to_high = (volumeSide - 1.0f - origin) / direction;
  const float3 enter = fmin(to_low, to_high), leave = fmax(to_low, to_high);
  const float end = fmin(fmin(leave.x, leave.y), leave.z);
  float along = fmax(fmax(enter.x, enter.y), fmax(enter.z, nearPlane / voxelMetres));
  float advance = 0, before = 0;
  for (; along < end; along += advance) {
    const float3 at = origin + along * direction;
    const int3 nearest = clamp(convert_int3(at + 0.5f), 0, volumeSide - 1);
    if (voxel_at(volume, nearest.x, nearest.y, nearest.z) == fullDistance) {
      before = fullDistance;
      advance = fullDistance * stride;
      continue;
    }
    const float value = distance_at(volume, at);
    if (value < 0)
      return advance > 0 ? along + advance * value / (before - value) : 0;
    before = value;
    advance = fmax(value * stride, 1);
  }
  return 0;
}

kernel void raycast(global float4 *restrict points, global float4 *restrict normals,
                    global const short *restrict volume, int width, int height, Pose pose,
                    Camera camera) {
  PIXEL(width, height);
  const float3 origin = place(pose) / voxelMetres, direction = unit(turn(pose, ray(camera, x, y)));
  const float along = find_surface(volume, origin, direction);
  const float3 hit = origin + along * direction;
#define SLOPE(axis) (distance_at(volume, hit + axis) - distance_at(volume, hit - axis))
  float3 slope = 0;
  if (along > 0)
    slope = (float3)(SLOPE((float3)(1, 0, 0)), SLOPE((float3)(0, 1, 0)), SLOPE((float3)(0, 0, 1)));
  points[at] = (float4)(hit * voxelMetres, 0);
  normals[at] = (float4)(dot(slope, slope) > 0 ? unit(slope) : (float3)0, 0);
}

kernel void render(global uchar4 *restrict picture, global const float4 *restrict points,
                   global const float4 *restrict normals, int width, int height, Pose pose) {
  PIXEL(width, height);
  const float3 normal = normals[at].xyz;
  uchar3 colour = (uchar3)(24, 24, 32);
  if (any(normal != 0)) {
    const float facing = dot(normal, unit(place(pose) - points[at].xyz));
    colour = convert_uchar3((0.3f + 0.7f * fabs(facing)) * (215 - 40 * normal));
  }
  picture[at] = (uchar4)(colour, 255);
}
