// The constants of the algorithm. This is both C++ and OpenCL C, so that the hand-written kernels
// use the same ones. Lengths are in metres.
#ifndef KFUSION_PARAMETERS_H
#define KFUSION_PARAMETERS_H

#ifdef __OPENCL_VERSION__
#define KFUSION_CONSTANT constant
#else
#define KFUSION_CONSTANT constexpr
#endif

KFUSION_CONSTANT int sensorWidth = 640, sensorHeight = 480, levelCount = 3;
KFUSION_CONSTANT float unitsPerMetre = 5000;

KFUSION_CONSTANT int filterRadius = 2;
KFUSION_CONSTANT float filterPixels = 2.5F, filterDepth = 0.05F;

// Neighbours whose depths differ by more lie on different surfaces.
KFUSION_CONSTANT float depthJump = 0.15F;

// How far apart two points may be to match, and the least cosine between their normals.
KFUSION_CONSTANT float matchDistance = 0.1F, matchCosine = 0.8F;

KFUSION_CONSTANT int volumeSide = 256, maxWeight = 100, fullDistance = 32767;
KFUSION_CONSTANT float volumeMetres = 4.8F, voxelMetres = 4.8F / 256;
// Distances to the surface are cut off here, which a voxel stores as `fullDistance`.
KFUSION_CONSTANT float truncation = 0.1F;

KFUSION_CONSTANT float nearPlane = 0.4F;

#endif
