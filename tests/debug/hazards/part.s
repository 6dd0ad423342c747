; A part of a trackmo, whose buffers only its symbols tell from the rest of memory.
Main:	lea	Table,a0
	moveq	#100-1,d0
	if	FAULT==1
	moveq	#100,d0
Culprit:
	endc
.entry	move.w	d0,(a0)+
	dbf	d0,.entry
	rts

	section	bss

Table:	ds.w	100
Angle:	ds.w	9
