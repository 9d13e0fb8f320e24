# A course of one exercise. Try it with: labrider lab --course examples/cleaning
title: Cleaning robots
exercises: [scrubber]
