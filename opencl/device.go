package opencl

import (
	"errors"
	"fmt"
	"sync"

	"github.com/isomath/isomath/internal/cl"
	"github.com/isomath/isomath/internal/offload"
	"github.com/isomath/isomath/opencl/src"
)

// A Device is an open OpenCL device. It is safe for concurrent use; calls take turns.
type Device struct {
	info Info

	mu           sync.Mutex
	runner       *offload.Runner // nil once closed
	scratch      cl.Buffer       // kept between calls of Map, since allocating is slow
	scratchBytes int
}

// Open opens the best device that the options allow. Close it when done.
func Open(options ...Option) (*Device, error) {
	infos, err := Find(options...)
	if err != nil {
		return nil, err
	}
	runner, err := offload.Open(infos[0].device, src.Files)
	if err != nil {
		return nil, fmt.Errorf("opencl: opening %q: %w", infos[0].Name, err)
	}
	return &Device{info: infos[0], runner: runner}, nil
}

// Info describes the device.
func (d *Device) Info() Info { return d.info }

// Close waits for calls in progress and releases the device. Any later use, Close included, returns [ErrClosed].
func (d *Device) Close() error {
	return d.use(func() error {
		err := errors.Join(d.freeScratch(), d.runner.Close())
		d.runner = nil
		return err
	})
}

// use runs f with the device to itself.
func (d *Device) use(f func() error) error {
	if d == nil {
		return ErrClosed
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.runner == nil {
		return ErrClosed
	}
	if err := f(); err != nil {
		return fmt.Errorf("opencl: %q: %w", d.info.Name, err)
	}
	return nil
}

// reserve makes the scratch buffer at least the given size.
func (d *Device) reserve(bytes int) (err error) {
	if bytes <= d.scratchBytes {
		return nil
	}
	if err = d.freeScratch(); err != nil {
		return err
	}
	if d.scratch, err = d.runner.Alloc(bytes); err == nil {
		d.scratchBytes = bytes
	}
	return err
}

func (d *Device) freeScratch() error {
	if d.scratchBytes == 0 {
		return nil
	}
	d.scratchBytes = 0
	return d.runner.Free(d.scratch)
}
