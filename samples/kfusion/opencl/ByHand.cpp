// The pipeline with the hand-written kernels of kernels.cl, as a yardstick for the marked loops.
// BENCHMARK_DEVICE chooses the device.
#include "../Pipeline.h"

extern "C" {
#include "../../benchmarks/opencl/device.h"
}

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <vector>

namespace kfusion {
namespace {

// As in kernels.cl.
constexpr size_t sumCount = 32, matchGroup = 128, totalParts = 8, column = 16;

constexpr size_t side = volumeSide;

class Kernel {
public:
  Kernel(Device &device, const char *name) : device(device) {
    const Argument none = {};
    kernel = device_kernel(&device, name, &none);
  }

  template <class... Arguments> void operator()(Grid grid, const Arguments &...arguments) {
    cl_uint index = 0;
    (set(index++, arguments), ...);
    device_enqueue(&device, kernel, grid);
  }

private:
  template <class T> void set(cl_uint index, const T &value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer's handle is a pointer.
    device_set_argument(kernel, index, {sizeof(T), static_cast<const void *>(&value)});
  }

  Device &device;
  cl_kernel kernel;
};

size_t pixelsIn(int2 extent) { return static_cast<size_t>(extent.x) * extent.y; }

Grid gridOver(int2 extent, size_t groupWidth = 32) {
  return {{static_cast<size_t>(extent.x), static_cast<size_t>(extent.y)},
          {groupWidth, 128 / groupWidth}};
}

struct View {
  View(Device &device, int2 extent, Camera camera)
      : extent(extent), camera(camera),
        depth(device_scratch(&device, pixelsIn(extent) * sizeof(float))),
        points(device_scratch(&device, pixelsIn(extent) * sizeof(float4))),
        normals(device_scratch(&device, pixelsIn(extent) * sizeof(float4))),
        picture(device_scratch(&device, pixelsIn(extent) * sizeof(uchar4))) {}

  int2 extent;
  Camera camera;
  cl_mem depth, points, normals, picture;
};

Equations unpack(const float (&sums)[sumCount]) {
  const auto at = [&](int i, int j) {
    return sums[std::max(i, j) * (std::max(i, j) + 1) / 2 + std::min(i, j)];
  };
  const auto row = [&](int i, int left) {
    return generate<3>([&](int j) { return at(i, left + j); });
  };
  const auto block = [&](int top, int left) {
    return float3x3{generate<3>([&](int i) { return row(top + i, left); })};
  };
  return {block(0, 0), block(0, 3), block(3, 3), row(6, 0), row(6, 3), at(6, 6), at(7, 0)};
}

class ByHand : public Pipeline {
public:
  ByHand(const Frame &frame, Camera sensor)
      : frame(frame), model(device, extentAt(0), cameraAt(0, sensor)) {
    for (int level = 0; level < levelCount; ++level)
      levels.emplace_back(device, extentAt(level), cameraAt(level, sensor));
    clearVolume(groups_of(side * side, side), volume);
    device_wait(&device);
    std::printf("device: %s\n", device.name);
  }

  void preprocess() override {
    device_write(&device, raw, frame.data(), frame.size() * sizeof *frame.data());
    convertDepth(gridOver(model.extent), model.depth, raw);
    bilateralFilter(gridOver(model.extent), levels[0].depth, model.depth);
    for (int number = 0; number < levelCount; ++number) {
      const View &level = levels[number];
      const auto [width, height] = level.extent;
      if (number > 0)
        halve(gridOver(level.extent), level.depth, levels[number - 1].depth, width, height);
      measureSurface(gridOver(level.extent), level.points, level.normals, level.depth, width,
                     height, level.camera);
    }
  }

  Equations match(int number, const Pose &pose) override {
    const View &level = levels[number];
    const int count = level.extent.x * level.extent.y;
    const int groups = static_cast<int>(std::min(maxGroups, divide_up(count, matchGroup)));
    matchSurfaces(groups_of(groups, matchGroup), partial, level.points, level.normals, count, pose,
                  model.points, model.normals, toModel, model.camera);
    total({{sumCount, totalParts}, {sumCount, totalParts}}, result, partial, groups);
    float sums[sumCount];
    device_download(&device, result, sums, sizeof sums);
    return unpack(sums);
  }

  void fuse(const Pose &pose) override {
    toModel = rigid_inverse(pose);
    integrate({{side, side * side / column}, {32, 8}}, volume, model.depth, toModel, model.camera);
    draw(model, pose);
    device_wait(&device);
  }

  Image<uchar4> liveView() override { return download(model); }

  Image<uchar4> photograph(const Pose &pose, Camera camera, int2 extent) override {
    const View view(device, extent, camera);
    draw(view, pose);
    return download(view);
  }

private:
  void draw(const View &view, const Pose &pose) {
    const auto [width, height] = view.extent;
    // Rays of a square of pixels read the same voxels.
    raycast(gridOver(view.extent, 8), view.points, view.normals, volume, width, height, pose,
            view.camera);
    render(gridOver(view.extent), view.picture, view.points, view.normals, width, height, pose);
  }

  Image<uchar4> download(const View &view) {
    Image<uchar4> picture(view.extent);
    device_download(&device, view.picture, picture.data(), picture.size() * sizeof(uchar4));
    return picture;
  }

  const Frame &frame;
  Device device = device_open(std::filesystem::read_symlink("/proc/self/exe").c_str());
  const size_t maxGroups = 3 * device.compute_units;
  Kernel convertDepth{device, "convert_depth"}, bilateralFilter{device, "bilateral_filter"},
      halve{device, "halve"}, measureSurface{device, "measure_surface"},
      matchSurfaces{device, "match_surfaces"}, total{device, "total"},
      clearVolume{device, "clear_volume"}, integrate{device, "integrate"},
      raycast{device, "raycast"}, render{device, "render"};
  cl_mem raw = device_scratch(&device, frame.size() * sizeof *frame.data());
  cl_mem volume = device_scratch(&device, sizeof(short2) * side * side * side);
  cl_mem partial = device_scratch(&device, sizeof(float) * sumCount * maxGroups);
  cl_mem result = device_scratch(&device, sizeof(float) * sumCount);
  View model;
  std::vector<View> levels;
  Pose toModel = Pose::identity();
};

} // namespace

std::unique_ptr<Pipeline> makePipeline(const Frame &frame, Camera sensor) {
  return std::make_unique<ByHand>(frame, sensor);
}

} // namespace kfusion
