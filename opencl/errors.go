package opencl

import "errors"

// The errors of this package that a caller may want to tell apart, with [errors.Is].
var (
	// ErrNoDriver means that no OpenCL driver is installed.
	ErrNoDriver = errors.New("opencl: no driver")
	// ErrNoDevice means that there is a driver but no device, or none that the options allow.
	ErrNoDevice = errors.New("opencl: no device")
	// ErrUnsupported means that the device cannot give the CPU's bits for a type.
	ErrUnsupported = errors.New("opencl: unsupported type")
	// ErrClosed means that the device has been closed.
	ErrClosed = errors.New("opencl: device is closed")
)
