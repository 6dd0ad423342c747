OCSEMU ?= ocsemu
VASM ?= $(shell command -v vasmm68k_mot)

build/effect.exe: effect.s
	mkdir -p build
ifneq ($(VASM),)
	"$(VASM)" -quiet -m68000 -Fhunkexe -kick1hunks -linedebug -L build/effect.lst -o $@ $<
else
	m68k-linux-gnu-as --mri -m68000 --defsym __VASM=0 --defsym OWN_HEADER=0 -g -o build/effect.elf $<
	m68k-linux-gnu-as --mri -m68000 --defsym __VASM=0 --defsym OWN_HEADER=1 -o build/effect.o $<
	m68k-linux-gnu-objcopy -O binary build/effect.o $@
endif

run: build/effect.exe
	$(OCSEMU) run $< --watch

test: build/effect.exe
	$(OCSEMU) test effect.test --report build/report
	$(OCSEMU) check $< --frames 100 --seeds 1-20

update: build/effect.exe
	$(OCSEMU) test effect.test --update

.PHONY: run test update
