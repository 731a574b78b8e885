target_sources(tornado-device-objects PRIVATE
  BinaryCache.cpp
  BufferPool.cpp
  Calibration.cpp
  DeviceList.cpp
  DeviceSelection.cpp
  DriverUse.cpp
  Errand.cpp
  EventWatch.cpp
  HandWrittenPrograms.cpp
  OpenCl.cpp
  OpenClDevice.cpp
  OpenClStream.cpp
  ProcessState.cpp
  ProgramStore.cpp
  RowCopy.cpp
  SideBySide.cpp
  Stager.cpp)
