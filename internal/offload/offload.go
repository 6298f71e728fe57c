// Package offload builds the generated OpenCL C for a device and launches it over buffers.
package offload

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/isomath/isomath/internal/cl"
	"github.com/isomath/isomath/internal/dispatch"
)

//go:embed map.cl
var mapSource string

// ChunkBytes is what a work-item reads at once. A buffer's size is a multiple of it.
const ChunkBytes = 16

// A Func names one function in one type.
type Func struct {
	Name            string
	Single, Complex bool
	Params          int // how many it has
}

// A Runner runs functions on one device. It is not safe for concurrent use.
type Runner struct {
	*cl.Queue
	sources fs.FS
	kernels map[Func]*cl.Kernel
	// globalTables says to try tables in global memory. It is cleared if the compiler refuses them.
	globalTables bool
}

// Open returns a runner for the library in sources, which is laid out like opencl/src.
func Open(d *cl.Device, sources fs.FS) (*Runner, error) {
	q, err := d.Open()
	if err != nil {
		return nil, err
	}
	// A GPU serves constant memory one address at a time, a hundred times slower for a table look-up.
	global := d.Type&cl.TypeGPU != 0 && !strings.HasPrefix(d.Version, "OpenCL 1.")
	return &Runner{Queue: q, sources: sources, kernels: map[Func]*cl.Kernel{}, globalTables: global}, nil
}

// Close releases the kernels and the device.
func (r *Runner) Close() (err error) {
	for _, k := range r.kernels {
		err = errors.Join(err, r.ReleaseKernel(k))
	}
	return errors.Join(err, r.Queue.Close())
}

// Lacks returns what keeps d from giving the CPU's bits in one precision, or "".
func Lacks(d *cl.Device, single bool) string {
	config := d.DoubleFP
	if single {
		config = d.SingleFP
	}
	switch {
	case config == 0:
		return "this type"
	case config&cl.FPSubnormals == 0:
		return "subnormal numbers"
	case config&cl.FPInfNaN == 0 || config&cl.FPRoundToNearest == 0:
		return "IEEE 754 rounding, infinities or NaN"
	case config&cl.FPExactDivideSqrt == 0 && d.DoubleFP == 0:
		return "both correctly rounded division and the float64 that would make up for it"
	}
	return ""
}

func (r *Runner) kernel(f Func) (*cl.Kernel, error) {
	if k := r.kernels[f]; k != nil {
		return k, nil
	}
	source, err := expand(r.sources, f.Name+".cl")
	if err != nil {
		return nil, err
	}
	options := "-DISO_NO_F32 -DISO_MAP=iso_" + f.Name
	if f.Single {
		options = "-DISO_NO_F64 -DISO_MAP=iso_" + f.Name + "f"
	}
	if f.Single && r.SingleFP&cl.FPExactDivideSqrt != 0 {
		options += " -cl-fp32-correctly-rounded-divide-sqrt -DISO_EXACT_DIVIDE_SQRT"
	}
	// Some drivers print a count of warnings to the process's standard error.
	options += fmt.Sprint(" -w -DISO_PARAMS=", f.Params)
	if f.Complex {
		options += " -DISO_COMPLEX"
	}
	var k *cl.Kernel
	if r.globalTables {
		k, err = r.Build(source+mapSource, options+" -cl-std=CL2.0 -DISO_GLOBAL_TABLES", "iso_map")
		r.globalTables = err == nil
	}
	if !r.globalTables {
		k, err = r.Build(source+mapSource, options, "iso_map")
	}
	if err != nil {
		return nil, fmt.Errorf("building %s: %w", f.Name, err)
	}
	r.kernels[f] = k
	return k, nil
}

// Map enqueues f over the first bytes of src, rounded up to whole chunks. dst may be src.
func (r *Runner) Map(f Func, p dispatch.Params[float64], dst, src cl.Buffer, bytes int) error {
	k, err := r.kernel(f)
	if err != nil {
		return err
	}
	chunks := ceilDiv(bytes, ChunkBytes)
	// More turns spread the cost of staging larger tables, but read memory in a less regular order.
	groupSize, turns := min(256, k.MaxGroup), min(max(k.LocalBytes/512, 4), 32)
	if r.Type&cl.TypeCPU != 0 {
		// A CPU runs a group's items one after another, so one item keeps the accesses in order.
		groupSize, turns = 1, 16384
	}
	// Short inputs take fewer turns, so that every compute unit has work.
	share := groupSize * min(turns, ceilDiv(chunks, 4*r.ComputeUnits*groupSize))
	params := cl.Arg(p)
	if f.Single {
		params = cl.Arg([...]float32{float32(p[0]), float32(p[1])})
	}
	return r.Launch(k, ceilDiv(chunks, share), groupSize, cl.Arg(dst), cl.Arg(src), cl.Arg(uint32(chunks)), cl.Arg(uint32(share)), params)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
