from rfpreview.cli import main

main()
