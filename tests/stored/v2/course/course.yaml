# A LabRider course. Try it with:
#   labrider check THIS_FOLDER
#   labrider lab --course THIS_FOLDER
title: My course
exercises:            # in order: a folder beside this file, or a bundled name
  - lesson
  - night-round
