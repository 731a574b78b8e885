// Where frames come from.
#ifndef KFUSION_SEQUENCE_H
#define KFUSION_SEQUENCE_H

#include "Pipeline.h"

#include <filesystem>

namespace kfusion {

class Sequence {
public:
  virtual ~Sequence() = default;

  virtual int length() const = 0;
  virtual Camera camera() const = 0;
  /// A good pose in the volume for the first frame.
  virtual Pose start() const = 0;
  virtual void read(int index, Frame &frame) const = 0;
  /// The true pose, if it is known, in a world of the sequence's own choice.
  virtual std::optional<Pose> truth(int index) const = 0;
};

/// A furnished room, as a noisy sensor sees it along a known path.
std::unique_ptr<Sequence> makeRoom();

/// A folder in the layout of TUM RGB-D or ICL-NUIM. Bad files throw std::runtime_error.
std::unique_ptr<Sequence> openDataset(const std::filesystem::path &folder);

} // namespace kfusion

#endif
