package opencl

import "testing"

// PlantFault makes the self-test of devices that t opens start with the given OpenCL C.
func PlantFault(t *testing.T, source string) {
	selfTestPreamble = source
	t.Cleanup(func() { selfTestPreamble = "" })
}

// UseWideGroups runs CPU devices with a GPU's work-groups for the rest of t.
func UseWideGroups(t *testing.T) {
	wideGroupsOnCPU = true
	t.Cleanup(func() { wideGroupsOnCPU = false })
}

// EachWayOfMoving runs test twice: with a CPU device's own transfers, and through staging memory as for a GPU.
func EachWayOfMoving(t *testing.T, test func(t *testing.T)) {
	t.Run("direct", test)
	stagingOnCPU = true
	defer func() { stagingOnCPU = false }()
	t.Run("staged", test)
}

// NewKernelWith is [NewKernel] with the given build options and no others.
func NewKernelWith(dev *Device, source, options, name string) (k *Kernel, err error) {
	err = dev.use(func() error {
		built, err := dev.compile(expand(source), options+" -w -cl-kernel-arg-info", name)
		if err == nil {
			k = &Kernel{dev, built, built.ParamTypes(), dev.own(built.Close)}
		}
		return err
	})
	return k, err
}
