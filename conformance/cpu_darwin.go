package conformance

import "syscall"

func cpuName() string {
	name, _ := syscall.Sysctl("machdep.cpu.brand_string") // a report can do without
	return name
}
