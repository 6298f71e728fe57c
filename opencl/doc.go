// Package opencl runs isomath's functions on an OpenCL device, with the same bits as on the CPU.
//
//	dev, err := opencl.Open()
//	if err != nil {
//		return err
//	}
//	defer dev.Close()
//	err = opencl.Map(dev, opencl.J0, dst, xs)
//
// One function over host slices is limited by the link to the device. Offload
// pays when the data stays there, in a [Buffer], and a whole formula runs in one
// pass, as an [Expr] or as a [Kernel] of your own.
//
// The driver is loaded at run time and no cgo is needed, but importing this
// package does make a Linux program dynamically linked. Drivers can be loaded
// on Linux, macOS and Windows, on amd64 and arm64. Elsewhere the package builds
// and [Open] returns [ErrNoDriver].
package opencl
