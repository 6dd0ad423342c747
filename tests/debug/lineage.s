; Fills the first rows of one plane from Chunky in several ways, once, and then only shows it.

	include	"effect.i"

ROW_BYTES	= 40

	section	code

Start::	lea	CUSTOM,a6
	move.w	#$7fff,intena(a6)
	move.w	#$7fff,dmacon(a6)
	move.l	#Plane,d0
	move.w	d0,Pointers+6
	swap	d0
	move.w	d0,Pointers+2
	move.l	#Copper,cop1lc(a6)
	move.w	d0,copjmp1(a6)
	move.w	#$83c0,dmacon(a6)
	lea	Chunky,a0
	lea	Plane,a1

; Row 0: an exchange of nibbles by exclusive ors. It leaves a0 b0 a2 b2 a4 b4 a6 b6 of a and b.
Load:	movem.l	(a0),d0-d1
	move.l	#$0f0f0f0f,d3
	move.l	d1,d2
	lsr.l	#4,d2
	eor.l	d0,d2
	and.l	d3,d2
	eor.l	d2,d0
	exg	d0,d4
Merge:	movem.l	d3-d4,-4(a1)

; Row 1: the top bit of each of eight bytes, through the X flag.
	move.l	a0,a2
	moveq	#7,d7
.bit	move.b	(a2)+,d0
	add.b	d0,d0
	addx.b	d1,d1
	dbf	d7,.bit
Gather:	move.b	d1,ROW_BYTES(a1)

; Row 2: every other byte, with its halves swapped and turned.
	movep.l	0(a0),d0
	swap	d0
	rol.w	#3,d0
Turn:	move.w	d0,2*ROW_BYTES(a1)

; Row 3: a product, and then a dot beside it.
Square:	mulu	d0,d0
Product:
	move.w	d0,3*ROW_BYTES(a1)
Dot:	bset	#0,3*ROW_BYTES+1(a1)

; Row 4: Chunky, shifted by four, through the mask $f0ff on what the CPU has put there.
Ground:	move.l	#-1,4*ROW_BYTES(a1)
	move.l	#$07ca4000,bltcon0(a6)
	move.l	#-1,bltafwm(a6)
	move.w	#$f0ff,bltadat(a6)
	move.l	a0,bltbpt(a6)
	move.l	#Plane+4*ROW_BYTES,bltcpt(a6)
	move.l	#Plane+4*ROW_BYTES,bltdpt(a6)
Cut:	move.w	#1<<6|2,bltsize(a6)
	BLIT_WAIT

; Row 5: a fill between two edges that are a word apart.
	move.l	#$09f00012,bltcon0(a6)
	move.l	#Edges+2,bltapt(a6)
	move.l	#Plane+5*ROW_BYTES+2,bltdpt(a6)
Fill:	move.w	#1<<6|2,bltsize(a6)

; Row 6: one byte, repeated as a depacker does it.
	lea	6*ROW_BYTES(a1),a2
	lea	1(a2),a3
Seed:	move.b	(a0),(a2)
	moveq	#29,d7
Repeat:	move.b	(a2)+,(a3)+
	dbf	d7,Repeat

	lea	Names,a2
	moveq	#2,d7
.name	clr.l	-(sp)
	clr.l	-(sp)
	move.l	a2,-(sp)
	pea	4.w
	pea	88.w
	jsr	$f0ff60
	lea	20(sp),sp
	lea	50(a2),a2
	dbf	d7,.name
Rest:	bra	Rest

Names:	dc.l	Chunky,8
	dc.b	"two rows"
	ds.b	24
	dc.w	0,1,16,2,2
	dc.l	Colours,8
	dc.b	"warm"
	ds.b	28
	dc.w	1,0,4,0,0
	dc.l	Pointers,8
	dc.b	"tail"
	ds.b	28
	dc.w	2,0,0,0,0

Colours:
	dc.w	$100,$f00,$f80,$ff0

	section	data_c

Copper:	COP_WINDOW 320,256
	COP_MOVE bplcon0,$1200
	COP_MOVE bplcon1,0
	COP_MOVE bpl1mod,0
	COP_MOVE $180,$000
White:	COP_MOVE $182,$fff
Pointers:
	COP_POINTERS $e0,1
	COP_WAIT 60		; a second plane, and at line 70 both go elsewhere
	COP_MOVE bplcon0,$2200
	COP_MOVE bpl2mod,0
	COP_WAIT 70
	COP_MOVE $e0,$0006
	COP_MOVE $e2,$0000
	COP_MOVE $e4,$0006
	COP_MOVE $e6,$8000
	COP_END

Chunky:	dc.l	$8123c567,$a9ab4def
Edges:	dc.w	$0100,$0010

	section	bss_c

	ds.l	1
Plane:	ds.b	256*ROW_BYTES
