package opencl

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
