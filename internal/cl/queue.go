package cl

import (
	"errors"
	"fmt"
	"unsafe"
)

// A Queue is a context on one device with its in-order command queue. It is not safe for concurrent use.
type Queue struct {
	*Device
	context, queue uintptr
}

// A Buffer is device memory.
type Buffer uintptr

// A Kernel is a built program's entry point.
type Kernel struct {
	id uintptr
	// MaxGroup is the largest work-group that the kernel can run in.
	MaxGroup int
	// LocalBytes is the local memory that it uses.
	LocalBytes int
	launched   bool
}

// Open creates a queue on d.
func (d *Device) Open() (q *Queue, err error) {
	q = &Queue{Device: d}
	keepSignals(func() {
		if q.context, err = d.api.create(createContext, 0, 1, uintptr(unsafe.Pointer(&d.id)), 0, 0); err != nil {
			return
		}
		if q.queue, err = d.api.create(createCommandQueue, q.context, d.id, 0); err != nil {
			err = errors.Join(err, d.api.do(releaseContext, q.context))
		}
	})
	if err != nil {
		return nil, err
	}
	return q, nil
}

// Close releases the queue and its context.
func (q *Queue) Close() error {
	return errors.Join(q.api.do(releaseCommandQueue, q.queue), q.api.do(releaseContext, q.context))
}

// Build compiles source and returns its kernel of the given name. A compiler's error carries its log.
func (q *Queue) Build(source, options, name string) (k *Kernel, err error) {
	keepSignals(func() { k, err = q.build(source, options, name) })
	return k, err
}

func (q *Queue) build(source, options, name string) (k *Kernel, err error) {
	const buildLog, workGroupSize, localMemorySize = 0x1183, 0x11B0, 0x11B2
	text := cString(source)
	program, err := q.api.create(createProgramWithSource, q.context, 1, uintptr(unsafe.Pointer(&text)), 0)
	if err != nil {
		return nil, err
	}
	// The kernel keeps the program alive.
	defer func() { err = errors.Join(err, q.api.do(releaseProgram, program)) }()
	if err := q.api.do(buildProgram, program, 1, uintptr(unsafe.Pointer(&q.id)), uintptr(unsafe.Pointer(cString(options))), 0, 0); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, q.api.text(getProgramBuildInfo, program, q.id, buildLog))
	}
	id, err := q.api.create(createKernel, program, uintptr(unsafe.Pointer(cString(name))))
	if err != nil {
		return nil, err
	}
	number := func(property uintptr) int { return int(q.api.number(getKernelWorkGroupInfo, id, q.id, property)) }
	return &Kernel{id: id, MaxGroup: max(1, number(workGroupSize)), LocalBytes: number(localMemorySize)}, nil
}

// ReleaseKernel frees k.
func (q *Queue) ReleaseKernel(k *Kernel) error { return q.api.do(releaseKernel, k.id) }

// Alloc returns a buffer of the given size.
func (q *Queue) Alloc(bytes int) (Buffer, error) {
	const readWrite = 1
	b, err := q.api.create(createBuffer, q.context, readWrite, uintptr(bytes), 0)
	return Buffer(b), err
}

// Free releases b.
func (q *Queue) Free(b Buffer) error { return q.api.do(releaseMemObject, uintptr(b)) }

// Write copies data, which is not empty, to the start of b and waits until that is done.
func (q *Queue) Write(b Buffer, data []byte) error { return q.transfer(enqueueWriteBuffer, b, data) }

// Read fills data, which is not empty, from the start of b and waits until that is done.
func (q *Queue) Read(data []byte, b Buffer) error { return q.transfer(enqueueReadBuffer, b, data) }

func (q *Queue) transfer(p proc, b Buffer, data []byte) error {
	const blocking = 1
	return q.api.do(p, q.queue, uintptr(b), blocking, 0, uintptr(len(data)), uintptr(unsafe.Pointer(&data[0])), 0, 0, 0)
}

// Arg returns the bytes of a kernel argument, which must hold no Go pointer.
func Arg[V comparable](v V) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&v)), unsafe.Sizeof(v))
}

// Launch enqueues k on groups work-groups of groupSize items.
func (q *Queue) Launch(k *Kernel, groups, groupSize int, args ...[]byte) (err error) {
	for i, arg := range args {
		if err := q.api.do(setKernelArg, k.id, uintptr(i), uintptr(len(arg)), uintptr(unsafe.Pointer(&arg[0]))); err != nil {
			return err
		}
	}
	global, local := groups*groupSize, groupSize
	enqueue := func() error {
		return q.api.do(enqueueNDRangeKernel, q.queue, k.id, 1, 0, uintptr(unsafe.Pointer(&global)), uintptr(unsafe.Pointer(&local)), 0, 0, 0)
	}
	if k.launched {
		return enqueue()
	}
	// Some drivers finish compiling at the first launch.
	k.launched = true
	keepSignals(func() {
		if err = enqueue(); err == nil {
			err = q.Finish()
		}
	})
	return err
}

// Finish waits for everything enqueued.
func (q *Queue) Finish() error { return q.api.do(finish, q.queue) }
