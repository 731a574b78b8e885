// Reads the layouts of two public collections of depth sequences.
//
//   Layout              Frames                              True poses
//   TUM RGB-D           PNGs listed in depth.txt            groundtruth.txt, by time
//   ICL-NUIM as PNGs    PNGs listed in associations.txt     *.gt.freiburg, by frame number
//   ICL-NUIM as text    scene_*.depth                       the same
#include "Png.h"
#include "Sequence.h"

#include <algorithm>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace kfusion {
namespace {

namespace fs = std::filesystem;

constexpr Camera tumCamera = {{525, 525}, {319.5F, 239.5F}};
constexpr Camera iclCamera = {{481.2F, 480}, {319.5F, 239.5F}};
// A pose belongs to a frame if their times differ by no more than this.
constexpr double maxSecondsApart = 0.02;

struct Shot {
  double time;
  fs::path file;
};

std::ifstream openText(const fs::path &path) {
  std::ifstream file(path);
  if (!file)
    throw std::runtime_error("cannot read " + path.string());
  return file;
}

/// Gives `parse` each line that is neither blank nor a comment.
void readLines(const fs::path &path, const std::string &expected,
               const std::function<bool(std::istream &)> &parse) {
  std::ifstream file = openText(path);
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    std::istringstream words(line);
    if (!(words >> std::ws).eof() && words.peek() != '#' && !parse(words))
      throw std::runtime_error(path.string() + ":" + std::to_string(number) + ": expected " +
                               expected);
  }
}

/// A line has a time and a file, or two such pairs, of which one is for the colour image.
std::vector<Shot> readList(const fs::path &path) {
  std::vector<Shot> shots;
  readLines(path, "a time and a file", [&](std::istream &words) {
    double time = 0;
    std::string file;
    do {
      if (!(words >> time >> file))
        return false;
    } while (file.starts_with("rgb"));
    shots.push_back({time, path.parent_path() / file});
    return true;
  });
  return shots;
}

float3x3 rotationOf(float4 quaternion) {
  const float sine = length(quaternion.xyz());
  return rotation(sine > 0 ? quaternion.xyz() * (2 * std::atan2(sine, quaternion.w) / sine)
                           : float3{});
}

std::map<double, Pose> readPoses(const fs::path &path) {
  std::map<double, Pose> poses;
  readLines(path, "a time, a place and a quaternion", [&](std::istream &words) {
    double time = 0;
    float3 t = {};
    float4 q = {};
    if (!(words >> time >> t.x >> t.y >> t.z >> q.x >> q.y >> q.z >> q.w) || q == float4{})
      return false;
    poses[time] = affine(rotationOf(q), t);
    return true;
  });
  return poses;
}

/// The text has each pixel's distance from the camera, in metres along its ray.
void readDistances(const fs::path &path, Frame &frame) {
  std::ifstream file = openText(path);
  for (int y = 0; y < sensorHeight; ++y)
    for (int x = 0; x < sensorWidth; ++x) {
      float metres = 0;
      if (!(file >> metres))
        throw std::runtime_error(path.string() + ": expected 640 by 480 distances, but found " +
                                 std::to_string(y * sensorWidth + x));
      const float units = metres / length(iclCamera.ray(x, y)) * unitsPerMetre + 0.5F;
      frame(x, y) = units > 0 && units <= UINT16_MAX ? static_cast<std::uint16_t>(units) : 0;
    }
}

std::vector<fs::path> filesEndingIn(const std::string &ending, const fs::path &folder) {
  std::vector<fs::path> found;
  for (const fs::path &file : fs::directory_iterator(folder))
    if (file.string().ends_with(ending))
      found.push_back(file);
  std::sort(found.begin(), found.end());
  return found;
}

class Dataset : public Sequence {
public:
  explicit Dataset(const fs::path &folder) {
    if (!fs::is_directory(folder))
      throw std::runtime_error(folder.string() + " is not a folder");
    const std::vector<fs::path> iclPoses = filesEndingIn(".gt.freiburg", folder);
    isIcl = !iclPoses.empty() || !fs::exists(folder / "depth.txt");

    if (fs::exists(folder / "depth.txt"))
      shots = readList(folder / "depth.txt");
    else if (fs::exists(folder / "associations.txt"))
      shots = readList(folder / "associations.txt");
    else
      for (const fs::path &file : filesEndingIn(".depth", folder))
        shots.push_back({static_cast<double>(shots.size()), file});
    if (shots.empty())
      throw std::runtime_error(folder.string() + " has no frames in depth.txt, in " +
                               "associations.txt or as *.depth");

    if (!iclPoses.empty())
      poses = readPoses(iclPoses.front());
    else if (fs::exists(folder / "groundtruth.txt"))
      poses = readPoses(folder / "groundtruth.txt");
  }

  int length() const override { return static_cast<int>(shots.size()); }
  Camera camera() const override { return isIcl ? iclCamera : tumCamera; }

  Pose start() const override {
    return affine(float3x3::identity(), {volumeMetres / 2, volumeMetres / 2, volumeMetres / 4});
  }

  void read(int index, Frame &frame) const override {
    const fs::path &file = shots[index].file;
    if (file.extension() == ".depth")
      readDistances(file, frame);
    else
      readPng(file, frame);
  }

  std::optional<Pose> truth(int index) const override {
    const double time = shots[index].time;
    const auto first = poses.lower_bound(time - maxSecondsApart);
    const auto last = poses.upper_bound(time + maxSecondsApart);
    if (first == last)
      return std::nullopt;
    const Pose &pose = std::min_element(first, last, [time](const auto &a, const auto &b) {
                         return std::abs(a.first - time) < std::abs(b.first - time);
                       })->second;
    // ICL-NUIM's y axis points up, in its world and in its camera.
    Pose mirror = Pose::identity();
    mirror[1][1] = isIcl ? -1 : 1;
    return mirror * pose * mirror;
  }

private:
  bool isIcl = false;
  std::vector<Shot> shots;
  std::map<double, Pose> poses;
};

} // namespace

std::unique_ptr<Sequence> openDataset(const fs::path &folder) {
  return std::make_unique<Dataset>(folder);
}

} // namespace kfusion
