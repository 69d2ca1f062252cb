from django.urls import path

from annotations.labels import views

urlpatterns = [
    path("learning/labels/", views.overview, name="labels"),
    path("learning/labels/import/", views.import_file, name="labels-import"),
    path("learning/labels/export/", views.export_file, name="labels-export"),
    path("learning/labels/<int:pk>/delete/", views.remove, name="labels-remove"),
]
