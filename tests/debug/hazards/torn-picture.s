; One plane and a sprite, each with a single buffer. The twin draws a line ahead of the beam and rubs
; out two lines behind it, and then has the blitter chase the beam down the lower half.
TOP	= $2c
SPRITE	= TOP+150

Main:	TAKE_OVER
	move.l	#Plane,d0
	move.w	d0,List+6
	swap	d0
	move.w	d0,List+2
	move.l	#Sprite,d0
	lea	Sprites,a0
	move.w	#spr0pt,d1
	moveq	#8-1,d2
.point	swap	d0
	move.w	d1,(a0)+
	move.w	d0,(a0)+
	addq.w	#2,d1
	swap	d0
	move.w	d1,(a0)+
	move.w	d0,(a0)+
	addq.w	#2,d1
	move.l	#NoSprite,d0
	dbf	d2,.point
	START_COPPER List,DMAF_RASTER|DMAF_SPRITE|DMAF_BLITTER
	LOG	"done"
	moveq	#0,d5

Frame:	NEXT_FRAME
	addq.w	#1,d5
	if	FAULT==0
	lea	Plane+10*40+20,a0
	moveq	#TOP+9,d1
.race	cmp.b	vhposr(a6),d1
	bne.s	.race
	move.w	d5,(a0)
	clr.w	-3*40(a0)
	lea	40(a0),a0
	addq.w	#1,d1
	cmp.w	#TOP+50,d1
	bne.s	.race
	AWAIT_LINE #TOP+120
	bsr	PreparePaint
	move.w	#20<<6|20,bltsize(a6)
	AWAIT_LINE #SPRITE+16
	bsr	Animate
	endc

	if	FAULT==1			; the beam overtakes it
	lea	Plane,a0
	move.w	#100*20-1,d0
	AWAIT_LINE #TOP-10
Culprit:
	move.w	d5,(a0)+
	lsl.l	#8,d1
	dbf	d0,Culprit
	endc

	if	FAULT==2			; it overtakes the beam
	AWAIT_LINE #TOP+120
	bsr	PreparePaint
Culprit:
	move.w	#60<<6|20,bltsize(a6)
	endc

	if	FAULT==3
	AWAIT_LINE #SPRITE+6
	bsr	Animate
	endc

	if	FAULT==4			; cleared in the vertical blank, and drawn too late
	PREPARE_CLEAR #Plane+100*40
Culprit:
	move.w	#20<<6|20,bltsize(a6)
	AWAIT_LINE #TOP+130
	bsr	PreparePaint
	move.w	#20<<6|20,bltsize(a6)
	endc

	if	FAULT==5			; unrolled, within one line
	lea	Sprite+4,a0
	AWAIT_LINE #SPRITE+6
	rept	5
	move.l	d5,(a0)+
	endr
Culprit:
	rept	11
	move.l	d5,(a0)+
	endr
	endc

	if	FAULT==6			; only now and then
	moveq	#31,d0
	and.w	d5,d0
	bne	Frame
	AWAIT_LINE #TOP+120
	bsr	PreparePaint
Culprit:
	move.w	#60<<6|20,bltsize(a6)
	endc
	bra	Frame

PreparePaint:
	move.l	#(DEST|$aa)<<16,bltcon0(a6)
	move.w	d5,bltcdat(a6)
	move.w	#0,bltdmod(a6)
	move.l	#Plane+100*40,bltdpt(a6)
	rts

Animate:
	lea	Sprite+4,a0
	moveq	#2*16-1,d0
	if	FAULT==3
Culprit:
	endc
.word	move.w	d5,(a0)+
	dbf	d0,.word
	rts

	section	data_c

List:	dc.w	bpl1pt,0,bpl1pt+2,0,bplcon0,$1200,bplcon1,0,bpl1mod,0,color00,0,color01,$fff
	dc.w	diwstrt,TOP<<8|$81,diwstop,$f4c1,ddfstrt,$38,ddfstop,$d0
Sprites:
	dcb.l	16,0
	dc.w	$ffff,$fffe
Sprite:	dc.w	SPRITE<<8|$80,(SPRITE+16)<<8
	dcb.l	16,0
NoSprite:
	dc.l	0

	section	bss_c

Plane:	ds.b	200*40
