// Both functions throw std::runtime_error, with the file's name and the cause.
#ifndef KFUSION_PNG_H
#define KFUSION_PNG_H

#include "Pipeline.h"

#include <filesystem>

namespace kfusion {

/// The file must have the frame's size, and one channel of 16 bits.
void readPng(const std::filesystem::path &path, Frame &frame);
void writePng(const std::filesystem::path &path, const Image<uchar4> &picture);

} // namespace kfusion

#endif
