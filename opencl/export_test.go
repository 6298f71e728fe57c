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
