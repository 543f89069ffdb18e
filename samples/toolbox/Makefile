# An ordinary cc65 Makefile, but for the link step. With cl65 there, the program does not fit.
CC = cl65
CFLAGS = -t apple2 -O -g -I $(shell ovl65 --share-dir)/include
OBJECTS = $(patsubst %.c,out/%.o,$(wildcard *.c))

out/toolbox.po: $(OBJECTS)
	ovl65 link -t apple2 -m out/toolbox.map -o out/TOOLBOX --disk $@ $^

out/%.o: %.c $(wildcard *.h) | out
	$(CC) $(CFLAGS) -c -o $@ $<

out:
	mkdir $@

test: out/toolbox.po
	ovl65 run --input demo.txt $<

clean:
	rm -rf out

.PHONY: test clean
