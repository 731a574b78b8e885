// Compares what a loop leaves on a device with what it leaves on the host, from the same start.
#ifndef TORNADO_RUNTIME_CHECKS_COMPARISON_H
#define TORNADO_RUNTIME_CHECKS_COMPARISON_H

#include "Checks/CheckedRun.h"
#include "Checks/Tolerance.h"

namespace tornado::runtime {

/// The comparing members end the program on a finding.
class Comparison final : StoreObserver {
public:
  /// The host must have the current contents of the run's arrays. The run's arguments are not used
  /// after `runOnDevice`.
  Comparison(std::unique_ptr<CheckedRun> checked, const Arguments &arguments, Residency &residency,
             const Cause &cause);

  /// If `launch` succeeds, keeps the device's results and gives the host its old values back.
  bool runOnDevice(const std::function<bool()> &launch);
  /// After the host's loop. The program goes on with the host's results.
  void compareMemory();
  /// Whether some results are in variables that only the glue can reach.
  bool needsCopies() const;
  void compareCopies(std::span<const tornado_object> copies);

private:
  /// Bytes that the loop may write, and where they are in `before` and `onDevice`.
  struct Piece {
    ByteRange bytes;
    std::size_t at = 0;
    /// Whether others may write those of them that the loop does not.
    bool isShared = false;
  };
  struct Scalar {
    std::string name;
    bundle::CheckData::Result kind;
    ByteRange bytes;
    /// Within its copy.
    std::size_t offset = 0;
    std::uint64_t before = 0, onDevice = 0;
  };
  /// One element, as the bits that each side left in it.
  struct Mismatch {
    bundle::CheckData::Content content = bundle::CheckData::Content::Integer;
    unsigned size = 1;
    std::uint64_t host = 0, device = 0;
    Difference difference = Difference::Error;
    Index access = bundle::none;
    std::uintptr_t address = 0;
  };

  void addPieces();
  void addScalars(const Arguments &arguments);
  void stored(ByteRange to, const std::byte *original, const std::byte *changed) override;

  double scaleOf(Index array) const;
  double termsOf(Index access) const;
  Difference judge(const Mismatch &mismatch, double terms, double resultScale) const;
  std::optional<Mismatch> mismatchAt(const Piece &piece, std::uintptr_t byte);
  void compareScalar(const Scalar &scalar, ByteRange onHost);
  void report(const Mismatch &mismatch, const std::string &variable,
              const std::string &subject) const;
  void reportElement(const Mismatch &mismatch) const;

  std::unique_ptr<CheckedRun> run;
  const bundle::CheckData &data;
  Residency &residency;
  Cause cause;
  std::vector<Piece> pieces;
  std::vector<std::byte> before, onDevice;
  std::vector<Scalar> scalars;
  /// The greatest magnitude before the loop, and in each array after it.
  double inputScale = 0;
  std::map<Index, double> resultScales;
  /// How often the innermost loops' bodies run.
  double steps = 1;
};

} // namespace tornado::runtime

#endif
